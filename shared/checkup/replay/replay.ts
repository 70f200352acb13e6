import type { Candidate } from '../../engine/indexed-book';
import type { Rejection } from '../../engine/verdict';
import { countReplies, type OnProgress, type ReplaySetup, scanReplies } from './scan-replies';

/** What happened to one entry during a replay. Replies are numbered from 0 and listed in order. */
export interface EntryTimeline {
  readonly candidate: Candidate;
  readonly fired: number[];
  /** The replies in which the entry was triggered but did not fit the budget. */
  readonly cut: number[];
  /** The entry's latest rejection other than `no-key-found`. */
  rejection?: Rejection;
}

export interface Replay {
  readonly replies: readonly { readonly messageId: number; readonly fired: number; readonly cut: number }[];
  /** One timeline for every enabled entry. */
  readonly timelines: readonly EntryTimeline[];
}

export async function replay(setup: ReplaySetup, onProgress?: OnProgress): Promise<Replay> {
  const timelines = new Map(
    setup.input.books
      .flatMap(({ book }) => book.candidates())
      .filter(({ entry }) => entry.enabled)
      .map((candidate): [Candidate, EntryTimeline] => [candidate, { candidate, fired: [], cut: [] }]),
  );
  const total = countReplies(setup.messages);
  const replies: Replay['replies'][number][] = [];
  for await (const { messageId, scan } of scanReplies(setup)) {
    let cut = 0;
    for (const { candidate } of scan.activations) timelines.get(candidate)?.fired.push(replies.length);
    for (const [candidate, rejection] of scan.rejections) {
      const timeline = timelines.get(candidate);
      if (!timeline || rejection.reason === 'no-key-found') continue;
      timeline.rejection = rejection;
      if (rejection.reason !== 'over-budget') continue;
      timeline.cut.push(replies.length);
      cut++;
    }
    replies.push({ messageId, fired: scan.activations.length, cut });
    onProgress?.(replies.length, total);
  }
  return { replies, timelines: [...timelines.values()] };
}
