import type { Match } from './match';

/** What the passages are wanted for, which decides how sure a match must be. */
export type Purpose = 'search' | 'question' | 'story';

/** The coverage that one passage must reach for a question to count as answerable, and that the others then need. */
const MIN_COVERAGE = { best: 0.5, others: 0.15 };

/** The matches that are good enough for the purpose, best first. */
export function relevantMatches(matches: readonly Match[], purpose: Purpose): Match[] {
  const ranked = matches.toSorted((one, other) => other.score - one.score || one.chunkId - other.chunkId);
  if (purpose === 'story') return ranked.filter(({ evidence }) => evidence >= 1);
  if (purpose === 'search') return ranked;
  // Once one passage fits a question, the weaker ones may still hold a part of the answer.
  const fits = ranked.some((match) => match.coverage >= MIN_COVERAGE.best || match.namesSubject);
  return fits ? ranked.filter(({ coverage, evidence }) => coverage >= MIN_COVERAGE.others || evidence >= 1) : [];
}

const RANK_DAMPING = 10;

/** Reciprocal rank fusion of lists of passage ids, each best first. Ties go to the earlier list. */
export function fuseRankings(...lists: readonly (readonly number[])[]): number[] {
  const scores = new Map<number, number>();
  for (const list of lists) {
    for (const [rank, id] of [...new Set(list)].entries())
      scores.set(id, (scores.get(id) ?? 0) + 1 / (RANK_DAMPING + rank));
  }
  return [...scores].sort(([, one], [, other]) => other - one).map(([id]) => id);
}
