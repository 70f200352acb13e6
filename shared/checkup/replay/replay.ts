import type { Candidate } from '../../engine/indexed-book';
import type { Obstacle } from '../../engine/verdict';
import { countTurns, type OnProgress, playTurns, type Staging } from './play-turns';

/** How one entry fared. Turns are counted from 0, and listed in order. */
export interface Track {
  readonly candidate: Candidate;
  readonly fired: number[];
  /** The turns on which it was called, and the budget had no room. */
  readonly cut: number[];
  /** What last kept it out, if anything but the lack of its keys did. */
  obstacle?: Obstacle;
}

export interface Replay {
  readonly turns: readonly { readonly messageId: number; readonly fired: number; readonly cut: number }[];
  /** One for every enabled entry. */
  readonly tracks: readonly Track[];
}

export async function replay(staging: Staging, onProgress?: OnProgress): Promise<Replay> {
  const tracks = new Map(
    staging.input.books
      .flatMap(({ book }) => book.candidates())
      .filter(({ entry }) => entry.enabled)
      .map((candidate): [Candidate, Track] => [candidate, { candidate, fired: [], cut: [] }]),
  );
  const total = countTurns(staging.messages);
  const turns: Replay['turns'][number][] = [];
  for await (const { messageId, scan } of playTurns(staging)) {
    let cut = 0;
    for (const { candidate } of scan.winners) tracks.get(candidate)?.fired.push(turns.length);
    for (const [candidate, obstacle] of scan.obstacles) {
      const track = tracks.get(candidate);
      if (!track || obstacle.reason === 'no-key-found') continue;
      track.obstacle = obstacle;
      if (obstacle.reason !== 'over-budget') continue;
      track.cut.push(turns.length);
      cut++;
    }
    turns.push({ messageId, fired: scan.winners.length, cut });
    onProgress?.(turns.length, total);
  }
  return { turns, tracks: [...tracks.values()] };
}
