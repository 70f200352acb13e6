import { sumBy } from 'lodash-es';
import type { Passage } from '../fragment';
import type { Candidate, RatedTerm } from './shortlist';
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
type Sighting = { readonly term: RatedTerm; readonly nearby: number; readonly places: readonly Term[] };

const PHRASE_WORDS = 3;
const SATURATION = 0.6;
const PHRASE_WEIGHT = 0.3;

/** Like BM25, with a missing term made up for in part by the text around the chunk. */
function presenceScore(sightings: readonly Sighting[]): number {
  return sumBy(sightings, ({ term, nearby, places: { length } }) =>
    length === 0 ? term.worth * nearby : (term.worth * length * (1 + SATURATION)) / (length + SATURATION),
  );
}

/** Neighbours in the query that the chunk also has side by side, in the same order. */
function sharedPhrases(sightings: readonly Sighting[], reach: number): (readonly [RatedTerm, RatedTerm])[] {
  return sightings.flatMap((first, index) => {
    const second = sightings[index + 1];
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
function coverageOf(sightings: readonly Sighting[], title: string): number {
  const inTitle = new Set(termsOf(title).map(({ term }) => term));
  const met = sumBy(sightings, ({ term, nearby }) => stakeOf(term) * (inTitle.has(term.term) ? 1 : nearby));
  return met / (sumBy(sightings, ({ term }) => stakeOf(term)) || 1);
}

/** Stories capitalise roles, as in "the Miller". Such a word is a name only where the query writes it as one too. */
function isSharedName({ term, places }: Sighting): boolean {
  return places.some(
    ({ word }) => (looksLikeName(word) && !word.afterArticle) || (isCapitalised(word) && looksLikeName(term.word)),
  );
}

function namesSubject(sightings: readonly Sighting[]): boolean {
  const ownNames = sightings.filter(({ term }) => !term.everyday && !term.word.afterArticle);
  return ownNames.some(isSharedName) && !sightings.some(({ term }) => isUnknownName(term));
}

/** A name is a sure sign. Other words count for less in a longer text, which shares more of them by chance. */
function evidenceOf(sightings: readonly Sighting[]): number {
  const telling = sightings.filter(({ term }) => !term.everyday);
  const perWord = 1 / Math.sqrt(telling.length || 1);
  const found = telling.filter(({ places }) => places.length > 0);
  const phrases = sharedPhrases(telling, 1).filter(([first]) => !first.word.unspaced);
  return sumBy(found, (sighting) => (isSharedName(sighting) ? 1 : perWord)) + 0.6 * phrases.length;
}

/** The second pass of a search, which reads the chunk. */
export function matchChunk(
  terms: readonly RatedTerm[],
  { chunkId, nearby }: Candidate,
  { title, text }: Pick<Passage, 'title' | 'text'>,
): Match {
  const places = new Map<string, Term[]>(terms.map(({ term }) => [term, []]));
  for (const found of termsOf(text)) places.get(found.term)?.push(found);
  const sightings = terms.map((term, index) => ({
    term,
    nearby: nearby[index] ?? 0,
    places: places.get(term.term) ?? [],
  }));
  const score =
    presenceScore(sightings) +
    PHRASE_WEIGHT *
      sumBy(sharedPhrases(sightings, PHRASE_WORDS), ([first, second]) => (first.worth + second.worth) / 2);
  return {
    chunkId,
    score,
    coverage: coverageOf(sightings, title),
    namesSubject: namesSubject(sightings),
    evidence: evidenceOf(sightings),
  };
}

/** What the passages are wanted for, which decides how sure a match must be. */
export const PURPOSES = ['search', 'question', 'story'] as const;
export type Purpose = (typeof PURPOSES)[number];

/** For the passage that shows a question can be answered, and for those that are shown with it. */
const LEAST_COVERAGE = { best: 0.5, others: 0.15 };

/** The matches that are good enough for the purpose, best first. */
export function fitting(matches: readonly Match[], purpose: Purpose): Match[] {
  const ranked = matches.toSorted((one, other) => other.score - one.score || one.chunkId - other.chunkId);
  if (purpose === 'story') return ranked.filter(({ evidence }) => evidence >= 1);
  if (purpose === 'search') return ranked;
  // Once one passage fits a question, the weaker ones may still hold a part of the answer.
  const fits = ranked.some((match) => match.coverage >= LEAST_COVERAGE.best || match.namesSubject);
  return fits ? ranked.filter(({ coverage, evidence }) => coverage >= LEAST_COVERAGE.others || evidence >= 1) : [];
}

const RANK_DAMPING = 10;

/** Reciprocal rank fusion of lists of chunk ids, each best first. Ties go to the earlier list. */
export function fuse(...lists: readonly (readonly number[])[]): number[] {
  const scores = new Map<number, number>();
  for (const list of lists) {
    for (const [rank, id] of [...new Set(list)].entries())
      scores.set(id, (scores.get(id) ?? 0) + 1 / (RANK_DAMPING + rank));
  }
  return [...scores].sort(([, one], [, other]) => other - one).map(([id]) => id);
}
