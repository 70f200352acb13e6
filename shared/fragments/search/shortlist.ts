import { sortedIndex, sortedLastIndexBy } from 'lodash-es';
import type { QueryTerm } from './query';
import { termsOf } from './terms';

/** The revealed start of one fragment. Its chunks have consecutive ids. */
export interface RevealedRun {
  readonly title: string;
  readonly firstChunkId: number;
  readonly revealedChunks: number;
}

export interface RatedTerm extends QueryTerm {
  /** Its weight times its rarity among the revealed chunks. */
  readonly worth: number;
  /** Some revealed chunk, or the title of one, holds it. */
  readonly known: boolean;
}

export interface ShortlistedPassage {
  readonly chunkId: number;
  /** How near each term of the query stands: from 0, to 1 where the chunk itself holds it. */
  readonly nearby: readonly number[];
}

/** What a term counts for in a chunk that lacks it. A passage often names its subject only in the lines before. */
const NEARBY = { before: 0.5, after: 0.4, title: 0.3, fragment: 0.1 };
/** Imagined chunks that hold no term, so that rarity means something while few are revealed. */
const PRIOR_CHUNKS = 8;

/** A run among all revealed chunks, which are counted in one row of places. */
interface PlacedRun extends RevealedRun {
  readonly start: number;
  readonly end: number;
  readonly titleTerms: ReadonlySet<string>;
}

function placeRuns(runs: readonly RevealedRun[]): PlacedRun[] {
  let end = 0;
  return runs.map(({ title, firstChunkId, revealedChunks }) => {
    end += revealedChunks;
    const titleTerms = new Set(termsOf(title).map(({ term }) => term));
    return { title, firstChunkId, revealedChunks, start: end - revealedChunks, end, titleTerms };
  });
}

/** How near a term stands to each place. Sets `matched` where a chunk or its title holds the term. */
function presenceOf(term: string, ids: readonly number[], runs: readonly PlacedRun[], matched: Uint8Array) {
  const presence = new Float32Array(matched.length);
  let holders = 0;
  let titled = false;
  for (const { firstChunkId, revealedChunks, start, end, titleTerms } of runs) {
    const [from, to] = [sortedIndex(ids, firstChunkId), sortedIndex(ids, firstChunkId + revealedChunks)];
    holders += to - from;
    if (titleTerms.has(term)) {
      titled = true;
      presence.fill(NEARBY.title, start, end);
      matched.fill(1, start, end);
    } else if (to > from) presence.fill(NEARBY.fragment, start, end);
    for (let next = from; next < to; next++) {
      const place = start + (ids[next] ?? 0) - firstChunkId;
      matched[place] = 1;
      presence[place] = 1;
      if (place + 1 < end) presence[place + 1] = NEARBY.before;
      if (place > start) presence[place - 1] = Math.max(presence[place - 1] ?? 0, NEARBY.after);
    }
  }
  return { presence, holders, known: titled || holders > 0 };
}

/** Best first, and of equals the earliest. */
function bestPlaces(scores: Float32Array, matched: Uint8Array, size: number): number[] {
  const best: number[] = [];
  const rank = (place: number) => -(scores[place] ?? 0);
  let bar = Number.POSITIVE_INFINITY;
  for (let place = 0; place < scores.length; place++) {
    if (matched[place] === 0 || rank(place) >= bar) continue;
    best.splice(sortedLastIndexBy(best, place, rank), 0, place);
    if (best.length > size) bar = rank(best.pop() ?? place);
  }
  return best;
}

/**
 * The first, cheap pass of a search: rates the terms and picks the chunks that are worth reading.
 * Every count is taken over `open` alone, so that sealed text moves no result. `chunksHolding` gives ascending ids.
 */
export function shortlist(
  query: readonly QueryTerm[],
  open: readonly RevealedRun[],
  chunksHolding: (term: string) => readonly number[],
  size: number,
): { terms: RatedTerm[]; chunks: ShortlistedPassage[] } {
  const runs = placeRuns(open);
  const total = runs.at(-1)?.end ?? 0;
  const scores = new Float32Array(total);
  const matched = new Uint8Array(total);

  const rated = query.map((term) => {
    const { presence, holders, known } = presenceOf(term.term, chunksHolding(term.term), runs, matched);
    const worth = term.weight * Math.log(1 + (total + PRIOR_CHUNKS - holders) / (holders + 1));
    for (let place = 0; place < total; place++) scores[place] = (scores[place] ?? 0) + worth * (presence[place] ?? 0);
    return { term: { ...term, worth, known }, presence };
  });

  const chunks = bestPlaces(scores, matched, size).flatMap((place) => {
    const run = runs.find(({ end }) => place < end);
    const nearby = rated.map(({ presence }) => presence[place] ?? 0);
    return run ? { chunkId: run.firstChunkId + place - run.start, nearby } : [];
  });
  return { terms: rated.map(({ term }) => term), chunks };
}
