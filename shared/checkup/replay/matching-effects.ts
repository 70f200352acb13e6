import { sortBy } from 'lodash-es';
import type { Activation } from '../../engine/activation';
import type { Candidate } from '../../engine/indexed-book';
import type { ForgivingMatcher } from '../../engine/keys/key-search';
import type { ScanResult } from '../../engine/scan';
import type { Verdict } from '../../engine/verdict';
import { constantRandom, countReplies, type OnProgress, type ReplaySetup, scanReplies } from './scan-replies';

/** An entry that another way of matching would add to some replies, or take from them. */
export interface ChangedEntry {
  readonly candidate: Candidate;
  readonly gained: boolean;
  readonly messageIds: number[];
  /** Its new verdict in the first of those replies. An entry that is no longer even considered has none. */
  readonly verdict: Verdict | undefined;
}

export interface MatchingEffects {
  readonly replies: number;
  readonly changedReplies: number;
  /** Those that change the most replies come first. */
  readonly entries: readonly ChangedEntry[];
}

function onlyIn(one: ScanResult, other: ScanResult): Activation[] {
  const others = new Set(other.activations.map(({ candidate }) => candidate));
  return one.activations.filter(({ candidate }) => !others.has(candidate));
}

/** Replays the chat as its keys match now and as they would with `forgiving`, and compares the two. */
export async function matchingEffects(
  setup: ReplaySetup,
  forgiving: ForgivingMatcher | undefined,
  onProgress?: OnProgress,
): Promise<MatchingEffects> {
  const repliesAfter = scanReplies({ ...setup, input: { ...setup.input, forgiving } }, constantRandom);
  const [gains, losses] = [new Map<Candidate, ChangedEntry>(), new Map<Candidate, ChangedEntry>()];
  const changed = new Set<number>();
  const note = (messageId: number, candidate: Candidate, verdict: Verdict | undefined) => {
    const gained = verdict?.active === true;
    const entries = gained ? gains : losses;
    const entry = entries.get(candidate) ?? { candidate, gained, verdict, messageIds: [] };
    entries.set(candidate, entry);
    entry.messageIds.push(messageId);
    changed.add(messageId);
  };

  const replies = countReplies(setup.messages);
  let done = 0;
  for await (const { messageId, scan: before } of scanReplies(setup, constantRandom)) {
    const after: ScanResult = (await repliesAfter.next()).value.scan;
    for (const { candidate, cause } of onlyIn(after, before)) note(messageId, candidate, { active: true, cause });
    for (const { candidate } of onlyIn(before, after)) {
      const rejection = after.rejections.get(candidate);
      note(messageId, candidate, rejection && { active: false, rejection });
    }
    onProgress?.(++done, replies);
  }
  const entries = sortBy([...gains.values(), ...losses.values()], ({ messageIds }) => -messageIds.length);
  return { replies, changedReplies: changed.size, entries };
}
