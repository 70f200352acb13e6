import { clamp, maxBy, range } from 'lodash-es';
import type { Pause } from '../../engine/time-slices';
import { isStoryMessage, type Message } from '../../lore/message';
import type { MessageRange } from '../story-messages';

/** What speaks for a scene ending after a message. */
export type BreakSign = 'time-skip' | 'pause-in-play' | 'new-subject';

export interface BreakScore {
  readonly score: number;
  readonly sign: BreakSign;
}

/** How many messages on each side of a gap are compared. */
const WINDOW = 4;
const PAUSE_MS = 3 * 60 * 60 * 1000;
const RULE = /^\s*(?:[-*_=~#⁂] ?){3,}\s*$/m;
const TIME_SKIP =
  /^[\s*_"“[(#]*(?:(?:the|by|early) (?:next|following) (?:morning|day|evening|night|week)|(?:\S+ ){0,3}(?:hours?|days?|weeks?|months?|years?) (?:later|pass)|later that|meanwhile|time ?skip|chapter \w+|翌朝|翌日|数日後|第二天|次日|几天后)/i;

/**
 * For each message, how well a scene would end after it. `terms` are each message's words, and a gap scores by how few
 * of its rarer words the messages on its two sides share.
 */
export async function breakScores(
  messages: readonly Message[],
  terms: readonly ReadonlySet<string>[],
  pause: Pause,
): Promise<BreakScore[]> {
  const counts = new Map<string, number>();
  for (const ofMessage of terms) {
    for (const term of ofMessage) counts.set(term, (counts.get(term) ?? 0) + 1);
    await pause();
  }
  const weight = (term: string) => Math.log((terms.length + 1) / (counts.get(term) ?? 1));
  const total = (side: Iterable<string>) => [...side].reduce((sum, term) => sum + weight(term), 0);
  const side = (first: number, end: number) => new Set(terms.slice(Math.max(0, first), end).flatMap((one) => [...one]));

  const scoreAfter = (message: Message, id: number): BreakScore => {
    const [before, after] = [side(id + 1 - WINDOW, id + 1), side(id + 1, id + 1 + WINDOW)];
    const shared = total([...before].filter((term) => after.has(term)));
    const change = 1 - shared / (Math.sqrt(total(before) * total(after)) || 1);
    const next = messages[id + 1];
    if (next && skipsTime(message, next)) return { score: change + 2, sign: 'time-skip' };
    if (next && timeOf(next) - timeOf(message) > PAUSE_MS) return { score: change + 1, sign: 'pause-in-play' };
    // The user's message belongs with the reply that decides its outcome.
    return { score: message.is_user ? change - 1 : change, sign: 'new-subject' };
  };
  const scores: BreakScore[] = [];
  for (const [id, message] of messages.entries()) {
    scores.push(scoreAfter(message, id));
    await pause();
  }
  return scores;
}

function skipsTime(message: Message, next: Message): boolean {
  const [lastLine = '', firstLine = ''] = [message.mes.trim().split('\n').at(-1), next.mes.trim().split('\n', 1)[0]];
  return RULE.test(lastLine) || RULE.test(firstLine) || TIME_SKIP.test(firstLine.slice(0, 80));
}

/** SillyTavern has written dates as numbers, in ISO form, and as "June 5, 2024 3:07pm". `NaN` for any other. */
function timeOf({ send_date }: Message): number {
  return typeof send_date === 'string' ? Date.parse(send_date.replace(/(\d)([ap]m)$/i, '$1 $2')) : Number(send_date);
}

/**
 * The ids of the messages after which a range is best divided, into scenes of half to one and a half times `length`
 * messages. The range's own end is not among them.
 */
export function proposeBreaks(
  messages: readonly Message[],
  scores: readonly BreakScore[],
  { first, last }: MessageRange,
  length: number,
): number[] {
  const ids = range(first, last + 1).filter((id) => isStoryMessage(messages[id] as Message));
  const shortest = Math.ceil(length / 2);
  const breaks: number[] = [];
  for (let start = 0; ids.length - start > length + shortest; ) {
    const lengths = range(shortest, clamp(ids.length - start - shortest, shortest, length + shortest) + 1);
    // The small pull towards `length` decides where the words say little.
    const worth = (count: number) =>
      (scores[ids[start + count - 1] ?? 0]?.score ?? 0) - (0.02 * Math.abs(count - length)) / length;
    start += maxBy(lengths, worth) ?? length;
    breaks.push(ids[start - 1] as number);
  }
  return breaks;
}

/** The best message to end at in the middle half of a range of at least two. */
export function bestBreakIn(scores: readonly BreakScore[], { first, last }: MessageRange): number {
  const margin = Math.floor((last - first) / 4);
  return maxBy(range(first + margin, last - margin), (id) => scores[id]?.score) ?? first;
}
