import type { QueryTerm } from './query';
import { termsOf } from './terms';

/** The revealed start of one fragment. Its chunks have consecutive ids. */
export interface OpenRun {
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

export interface Candidate {
  readonly chunkId: number;
  /** For each term of the query, how near it stands when the chunk itself lacks it: from 0 to 1. */
  readonly nearby: readonly number[];
}

/** What a term counts for in a chunk that lacks it. A passage often names its subject only in the lines before. */
const NEARBY = { before: 0.5, after: 0.4, title: 0.3, fragment: 0.1 };
/** Imagined chunks that hold no term, so that rarity means something while few are revealed. */
const PRIOR_CHUNKS = 8;

/** Calls `visit` for each of the ascending `ids` that is revealed, with its place among all revealed chunks. */
function forEachRevealed(
  ids: readonly number[],
  runs: readonly OpenRun[],
  visit: (place: number, start: number, end: number) => void,
): void {
  let next = 0;
  let start = 0;
  for (const { firstChunkId, revealedChunks } of runs) {
    for (let id = ids[next]; id !== undefined && id < firstChunkId + revealedChunks; id = ids[++next]) {
      if (id >= firstChunkId) visit(start + id - firstChunkId, start, start + revealedChunks);
    }
    start += revealedChunks;
  }
}

/** How present a term is in each revealed chunk, with 1 where the chunk holds it. */
function presenceOf(ids: readonly number[], runs: readonly OpenRun[], titled: readonly boolean[], total: number) {
  const presence = new Float32Array(total);
  const raise = (place: number, to: number) => {
    presence[place] = Math.max(presence[place] ?? 0, to);
  };
  let holders = 0;
  let lastRun = -1;
  forEachRevealed(ids, runs, (place, start, end) => {
    if (start !== lastRun) presence.fill(NEARBY.fragment, start, end);
    lastRun = start;
    holders += 1;
    presence[place] = 1;
    if (place + 1 < end) raise(place + 1, NEARBY.before);
    if (place > start) raise(place - 1, NEARBY.after);
  });
  let place = 0;
  runs.forEach(({ revealedChunks }, run) => {
    if (titled[run]) for (let index = 0; index < revealedChunks; index++) raise(place + index, NEARBY.title);
    place += revealedChunks;
  });
  return { presence, holders };
}

/**
 * The first, cheap pass of a search: rates the terms and picks the chunks that are worth reading.
 * Every count is taken over `runs` alone, so that sealed text moves no result.
 * `runs` and the ids from `chunksHolding` are in ascending order of id.
 */
export function shortlist(
  query: readonly QueryTerm[],
  runs: readonly OpenRun[],
  chunksHolding: (term: string) => readonly number[],
  size: number,
): { terms: RatedTerm[]; candidates: Candidate[] } {
  const chunkIds: number[] = [];
  for (const run of runs)
    for (let index = 0; index < run.revealedChunks; index++) chunkIds.push(run.firstChunkId + index);
  const total = chunkIds.length;
  const titles = runs.map(({ title }) => new Set(termsOf(title).map(({ term }) => term)));
  const scores = new Float32Array(total);
  const matched = new Uint8Array(total);

  const rated = query.map((term) => {
    const titled = titles.map((title) => title.has(term.term));
    const { presence, holders } = presenceOf(chunksHolding(term.term), runs, titled, total);
    const worth = term.weight * Math.log(1 + (total + PRIOR_CHUNKS - holders) / (holders + 1));
    for (let place = 0; place < total; place++) {
      const share = presence[place] ?? 0;
      scores[place] = (scores[place] ?? 0) + worth * share;
      if (share === 1) matched[place] = 1;
    }
    let start = 0;
    runs.forEach(({ revealedChunks }, run) => {
      if (titled[run]) matched.fill(1, start, start + revealedChunks);
      start += revealedChunks;
    });
    return { term: { ...term, worth, known: holders > 0 || titled.includes(true) }, presence };
  });

  const candidates = bestPlaces(scores, matched, size).map((place) => ({
    chunkId: chunkIds[place] ?? 0,
    nearby: rated.map(({ presence }) => presence[place] ?? 0),
  }));
  return { terms: rated.map(({ term }) => term), candidates };
}

function bestPlaces(scores: Float32Array, matched: Uint8Array, size: number): number[] {
  const bar =
    scores
      .filter((_, place) => matched[place] === 1)
      .sort()
      .at(-size) ?? 0;
  const above: number[] = [];
  const level: number[] = [];
  scores.forEach((score, place) => {
    if (matched[place] === 1 && score >= bar) (score > bar ? above : level).push(place);
  });
  return [...above, ...level].slice(0, size);
}
