import { sumBy } from 'lodash-es';
import type { Passage } from '../fragment';
import type { RatedTerm, ShortlistedPassage } from './shortlist';
import { type Term, termsOf } from './terms';
import { isCapitalised, looksLikeName } from './words';

/** What a chunk has in common with a query. */
export interface Match {
  readonly chunkId: number;
  /** Orders the chunks of one search, and means nothing outside it. */
  readonly score: number;
  /** The share of a question that the chunk speaks to, from 0 to 1. */
  readonly coverage: number;
  /** The chunk holds a name that the question asks about, and the question has no name that is still unknown. */
  readonly namesSubject: boolean;
  /** Signs that the chunk and a stretch of story share a subject; 1 is one sure sign. */
  readonly evidence: number;
}

/** A term's places in the chunk. */
type TermInChunk = { readonly term: RatedTerm; readonly nearby: number; readonly places: readonly Term[] };

const PHRASE_WORDS = 3;
const SATURATION = 0.6;
const PHRASE_WEIGHT = 0.3;

/** Like BM25, with a missing term made up for in part by the text around the chunk. */
function presenceScore(inChunk: readonly TermInChunk[]): number {
  return sumBy(inChunk, ({ term, nearby, places: { length } }) =>
    length === 0 ? term.worth * nearby : (term.worth * length * (1 + SATURATION)) / (length + SATURATION),
  );
}

/** Neighbours in the query that the chunk also has side by side, in the same order. */
function sharedPhrases(inChunk: readonly TermInChunk[], reach: number): (readonly [RatedTerm, RatedTerm])[] {
  return inChunk.flatMap((first, index) => {
    const second = inChunk[index + 1];
    if (!second || Math.abs(second.term.position - first.term.position) > reach) return [];
    const follows = ({ position }: Term) =>
      second.places.some((next) => next.position > position && next.position <= position + reach);
    return first.places.some(follows) ? [[first.term, second.term] as const] : [];
  });
}

/** How much of a question hangs on a term that no revealed text holds, beside a known one of the same rarity. */
const UNKNOWN = {
  /** A question about somebody who has not appeared cannot be answered. */
  name: 3,
  /** The text may say the same in other words. */
  word: 0.6,
  /** Most pairs of characters in a question straddle two words, and no text is expected to hold them. */
  characters: 0.15,
};

const isUnknownName = (term: RatedTerm) => !term.known && !term.everyday && looksLikeName(term.word);

function stakeOf(term: RatedTerm): number {
  if (term.filler) return 0;
  const stake = term.worth * (term.everyday ? 0.5 : 1);
  if (term.known) return stake;
  if (term.word.unspaced) return stake * UNKNOWN.characters;
  return stake * (isUnknownName(term) ? UNKNOWN.name : UNKNOWN.word);
}

/** A question that names a fragment's title is about that fragment, so the title counts in full. */
function coverageOf(inChunk: readonly TermInChunk[], title: string): number {
  const inTitle = new Set(termsOf(title).map(({ term }) => term));
  const met = sumBy(inChunk, ({ term, nearby }) => stakeOf(term) * (inTitle.has(term.term) ? 1 : nearby));
  return met / (sumBy(inChunk, ({ term }) => stakeOf(term)) || 1);
}

/** Stories capitalise roles, as in "the Miller". Such a word is a name only where the query writes it as one too. */
function isSharedName({ term, places }: TermInChunk): boolean {
  return places.some(
    ({ word }) => (looksLikeName(word) && !word.afterArticle) || (isCapitalised(word) && looksLikeName(term.word)),
  );
}

function namesSubject(inChunk: readonly TermInChunk[]): boolean {
  const ownNames = inChunk.filter(({ term }) => !term.everyday && !term.word.afterArticle);
  return ownNames.some(isSharedName) && !inChunk.some(({ term }) => isUnknownName(term));
}

/** A name is a sure sign. Other words count for less in a longer text, which shares more of them by chance. */
function evidenceOf(inChunk: readonly TermInChunk[]): number {
  const telling = inChunk.filter(({ term }) => !term.everyday);
  const perWord = 1 / Math.sqrt(telling.length || 1);
  const found = telling.filter(({ places }) => places.length > 0);
  const phrases = sharedPhrases(telling, 1).filter(([first]) => !first.word.unspaced);
  return sumBy(found, (one) => (isSharedName(one) ? 1 : perWord)) + 0.6 * phrases.length;
}

/** The second pass of a search, which reads the chunk. */
export function matchPassage(
  terms: readonly RatedTerm[],
  { chunkId, nearby }: ShortlistedPassage,
  { title, text }: Pick<Passage, 'title' | 'text'>,
): Match {
  const places = new Map<string, Term[]>(terms.map(({ term }) => [term, []]));
  for (const found of termsOf(text)) places.get(found.term)?.push(found);
  const inChunk = terms.map((term, index) => ({
    term,
    nearby: nearby[index] ?? 0,
    places: places.get(term.term) ?? [],
  }));
  const score =
    presenceScore(inChunk) +
    PHRASE_WEIGHT * sumBy(sharedPhrases(inChunk, PHRASE_WORDS), ([first, second]) => (first.worth + second.worth) / 2);
  return {
    chunkId,
    score,
    coverage: coverageOf(inChunk, title),
    namesSubject: namesSubject(inChunk),
    evidence: evidenceOf(inChunk),
  };
}
