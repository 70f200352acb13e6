import { sumBy } from 'lodash-es';
import type { Passage } from '../fragment';
import type { RatedTerm, ShortlistedPassage } from './shortlist';
import { type Term, termsOf } from './terms';
import { isCapitalised, looksLikeName } from './words';

/** How well a passage matches a search query. */
export interface Match {
  readonly chunkId: number;
  /** Orders the passages of one search, and means nothing outside it. */
  readonly score: number;
  /** The weighted share of a question's terms that are in or near the passage, from 0 to 1. */
  readonly coverage: number;
  /** The passage has a name from the question, and every name in the question occurs in revealed text. */
  readonly namesSubject: boolean;
  /** How strongly the passage and some chat text seem to share a subject. One shared name scores 1. */
  readonly evidence: number;
}

/** A query term and its occurrences in the passage. */
type TermInPassage = { readonly term: RatedTerm; readonly nearby: number; readonly occurrences: readonly Term[] };

const PHRASE_WORDS = 3;
const SATURATION = 0.6;
const PHRASE_WEIGHT = 0.3;

/** A score like BM25, in which a missing term gets partial credit if it occurs near the passage. */
function presenceScore(inPassage: readonly TermInPassage[]): number {
  return sumBy(inPassage, ({ term, nearby, occurrences: { length } }) =>
    length === 0 ? term.rarityWeight * nearby : (term.rarityWeight * length * (1 + SATURATION)) / (length + SATURATION),
  );
}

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
  const met = sumBy(inPassage, ({ term, nearby }) => coverageWeight(term) * (inTitle.has(term.term) ? 1 : nearby));
  return met / (sumBy(inPassage, ({ term }) => coverageWeight(term)) || 1);
}

/** Stories capitalise roles, as in "the Miller". Such a word is a name only where the query writes it as one too. */
function isSharedName({ term, occurrences }: TermInPassage): boolean {
  return occurrences.some(
    ({ word }) => (looksLikeName(word) && !word.afterArticle) || (isCapitalised(word) && looksLikeName(term.word)),
  );
}

function namesSubject(inPassage: readonly TermInPassage[]): boolean {
  const ownNames = inPassage.filter(({ term }) => !term.everyday && !term.word.afterArticle);
  return ownNames.some(isSharedName) && !inPassage.some(({ term }) => isUnknownName(term));
}

/** A shared name scores 1. Other words count for less in a longer query, which shares more of them by chance. */
function evidenceOf(inPassage: readonly TermInPassage[]): number {
  const significant = inPassage.filter(({ term }) => !term.everyday);
  const perWord = 1 / Math.sqrt(significant.length || 1);
  const found = significant.filter(({ occurrences }) => occurrences.length > 0);
  const phrases = sharedPhrases(significant, 1).filter(([first]) => !first.word.unspaced);
  return sumBy(found, (one) => (isSharedName(one) ? 1 : perWord)) + 0.6 * phrases.length;
}

/** The second pass of a search, which scores a shortlisted passage by reading its text. */
export function matchPassage(
  terms: readonly RatedTerm[],
  { chunkId, nearby }: ShortlistedPassage,
  { title, text }: Pick<Passage, 'title' | 'text'>,
): Match {
  const occurrences = new Map<string, Term[]>(terms.map(({ term }) => [term, []]));
  for (const found of termsOf(text)) occurrences.get(found.term)?.push(found);
  const inPassage = terms.map((term, index) => ({
    term,
    nearby: nearby[index] ?? 0,
    occurrences: occurrences.get(term.term) ?? [],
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
    score,
    coverage: coverageOf(inPassage, title),
    namesSubject: namesSubject(inPassage),
    evidence: evidenceOf(inPassage),
  };
}
