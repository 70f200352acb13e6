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

/** A question that names a fragment's title is about that fragment, so the title counts in full. */
function coverageOf(sightings: readonly Sighting[], title: string): number {
  const inTitle = new Set(termsOf(title).map(({ term }) => term));
  // Most pairs of characters in a question straddle two words, and no text is expected to hold them.
  const stake = ({ term }: Sighting) =>
    term.filler ? 0 : term.worth * (term.word.unspaced && !term.known ? 0.3 : 1) * (term.everyday ? 0.5 : 1);
  const met = sumBy(sightings, (sighting) => stake(sighting) * (inTitle.has(sighting.term.term) ? 1 : sighting.nearby));
  return met / (sumBy(sightings, stake) || 1);
}

/** Stories capitalise roles, as in "the Miller". Such a word is a name only where the query writes it as one too. */
function isSharedName({ term, places }: Sighting): boolean {
  return places.some(
    ({ word }) => (looksLikeName(word) && !word.afterArticle) || (isCapitalised(word) && looksLikeName(term.word)),
  );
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
  return { chunkId, score, coverage: coverageOf(sightings, title), evidence: evidenceOf(sightings) };
}

/** What the passages are wanted for, which decides how sure a match must be. */
export const PURPOSES = ['search', 'question', 'story'] as const;
export type Purpose = (typeof PURPOSES)[number];

const LEAST_COVERAGE = 0.3;

/** The matches that are good enough for the purpose, best first. */
export function fitting(matches: readonly Match[], purpose: Purpose): Match[] {
  const ranked = matches.toSorted((one, other) => other.score - one.score || one.chunkId - other.chunkId);
  if (purpose === 'story') return ranked.filter(({ evidence }) => evidence >= 1);
  if (purpose === 'search') return ranked;
  // Once one passage fits a question, the weaker ones may still hold a part of the answer.
  const fits = ranked.some(({ coverage, evidence }) => coverage >= LEAST_COVERAGE || evidence >= 1);
  return fits ? ranked.filter(({ coverage, evidence }) => coverage >= LEAST_COVERAGE / 2 || evidence >= 1) : [];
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
