import { sumBy } from 'lodash-es';
import type { Passage } from '../fragment';
import { plainPassage } from '../plain-passage';
import type { RatedTerm, ShortlistedPassage } from './shortlist';
import { type Term, termsOf } from './terms';
import { isCapitalised, looksLikeName } from './words';

/** How well a passage matches a search query. */
export interface Match {
  readonly chunkId: number;
  readonly fragmentId: number;
  /** Orders the passages of one search, and means nothing outside it. */
  readonly score: number;
  /** The weighted share of a question's terms that are in or near the passage, from 0 to 1. */
  readonly coverage: number;
  /** The passage has a name from the question, and every name in the question occurs in revealed text. */
  readonly namesSubject: boolean;
  /** The query's terms that the passage itself has. */
  readonly shared: readonly SharedTerm[];
  /** How many pairs of the query's words, not both of them everyday ones, the passage also has side by side. */
  readonly phrases: number;
}

export interface SharedTerm {
  readonly term: RatedTerm;
  /** `isName` and `isCapitalised` say how the passage writes it. */
  readonly isName: boolean;
  readonly isCapitalised: boolean;
}

/** A query term and its occurrences in the passage. */
type TermInPassage = { readonly term: RatedTerm; readonly nearby: number; readonly occurrences: readonly Term[] };

const formsOf = ({ term, variants = [] }: RatedTerm) => [term, ...variants];

const PHRASE_WORDS = 3;
const SATURATION = 0.6;
const PHRASE_WEIGHT = 0.5;

/** A score like BM25, in which a missing term gets partial credit if it occurs near the passage. */
function presenceScore(inPassage: readonly TermInPassage[]): number {
  return sumBy(inPassage, ({ term, nearby, occurrences }) => {
    const count = occurrences.filter((found) => found.term === term.term).length;
    return term.rarityWeight * (count === 0 ? nearby : (count * (1 + SATURATION)) / (count + SATURATION));
  });
}

/** A long passage has more words by chance, and takes more of a prompt. */
const lengthFactor = (text: string) => (Math.max(text.length, 400) + 200) ** -0.2;

/** Pairs of adjacent query terms that the passage also has within `reach` words, in the same order. */
function sharedPhrases(inPassage: readonly TermInPassage[], reach: number): (readonly [RatedTerm, RatedTerm])[] {
  return inPassage.flatMap((first, index) => {
    const second = inPassage[index + 1];
    if (!second || Math.abs(second.term.position - first.term.position) > reach) return [];
    const follows = ({ position }: Term) =>
      second.occurrences.some((next) => next.position > position && next.position <= position + reach);
    return first.occurrences.some(follows) ? [[first.term, second.term] as const] : [];
  });
}

/** The weight of a term that is in no revealed text, relative to a known term of the same rarity. */
const UNKNOWN = {
  /** A question about somebody who has not appeared cannot be answered. */
  name: 3,
  /** The text may say the same in other words. */
  word: 0.6,
  /** Most pairs of characters in a question straddle two words, and no text is expected to hold them. */
  characters: 0.15,
};

const isUnknownName = (term: RatedTerm) => !term.known && !term.everyday && looksLikeName(term.word);

function coverageWeight(term: RatedTerm): number {
  if (term.filler) return 0;
  const weight = term.rarityWeight * (term.everyday ? 0.5 : 1);
  if (term.known) return weight;
  if (term.word.unspaced) return weight * UNKNOWN.characters;
  return weight * (isUnknownName(term) ? UNKNOWN.name : UNKNOWN.word);
}

/** A question that names a fragment's title is about that fragment, so the title counts in full. */
function coverageOf(inPassage: readonly TermInPassage[], title: string): number {
  const inTitle = new Set(termsOf(title).map(({ term }) => term));
  const met = sumBy(
    inPassage,
    ({ term, nearby }) => coverageWeight(term) * (formsOf(term).some((form) => inTitle.has(form)) ? 1 : nearby),
  );
  return met / (sumBy(inPassage, ({ term }) => coverageWeight(term)) || 1);
}

/** Stories capitalise roles, as in "the Miller". Such a word is a name only where the query writes it as one too. */
function isNameInPassage({ term, occurrences }: TermInPassage): boolean {
  return occurrences.some(
    ({ word }) => (looksLikeName(word) && !word.afterArticle) || (isCapitalised(word) && looksLikeName(term.word)),
  );
}

function namesSubject(inPassage: readonly TermInPassage[]): boolean {
  const ownNames = inPassage.filter(({ term }) => !term.everyday && !term.word.afterArticle);
  return ownNames.some(isNameInPassage) && !inPassage.some(({ term }) => isUnknownName(term));
}

/** The second pass of a search, which scores a shortlisted passage by reading its text. */
export function matchPassage(
  terms: readonly RatedTerm[],
  { chunkId, nearby }: ShortlistedPassage,
  { fragmentId, title, text }: Passage,
): Match {
  const occurrences = new Map<string, Term[]>(terms.flatMap(formsOf).map((form) => [form, []]));
  for (const found of termsOf(plainPassage(text))) occurrences.get(found.term)?.push(found);
  const inPassage = terms.map((term, index) => ({
    term,
    nearby: nearby[index] ?? 0,
    occurrences: formsOf(term).flatMap((form) => occurrences.get(form) ?? []),
  }));
  const score =
    presenceScore(inPassage) +
    PHRASE_WEIGHT *
      sumBy(
        sharedPhrases(inPassage, PHRASE_WORDS),
        ([first, second]) => (first.rarityWeight + second.rarityWeight) / 2,
      );
  return {
    chunkId,
    fragmentId,
    score: score * lengthFactor(text),
    coverage: coverageOf(inPassage, title),
    namesSubject: namesSubject(inPassage),
    shared: inPassage
      .filter(({ occurrences }) => occurrences.length > 0)
      .map((one) => ({
        term: one.term,
        isName: isNameInPassage(one),
        isCapitalised: one.occurrences.some(({ word }) => isCapitalised(word)),
      })),
    phrases: sharedPhrases(inPassage, 1).filter(
      ([first, second]) => !first.word.unspaced && !(first.everyday && second.everyday),
    ).length,
  };
}
