import { escapeRegExp, minBy, range, sortBy } from 'lodash-es';
import { normalizeSpelling } from '../engine/keys/words';
import type { KeyMatch } from '../engine/verdict';
import { isScanned, type Message } from '../lore/message';
import { normalised } from '../text/normalised';
import { messageMark } from './fingerprint';
import type { LoreRecord, RecordedEntry } from './record';

const CONTEXT = 60;

export interface Excerpt {
  readonly before: string;
  readonly words: string;
  readonly after: string;
  /** How far the words stand from where the scan saw them, in characters. */
  readonly distance: number;
}

/**
 * The message in which a recorded entry's key was found, with an excerpt, or `undefined` if it no longer has the words.
 * The record counts messages back from its reply, and some of those between the two may have been deleted or added.
 */
export function findQuotation(
  { cause, seenIn }: RecordedEntry,
  { record, messages, replyAt }: { record: LoreRecord; messages: readonly Message[]; replyAt: number },
): { index: number; message: Message; excerpt: Excerpt } | undefined {
  if (cause?.reason !== 'key' || cause.seen.origin?.in !== 'message') return undefined;
  const { seen } = cause;
  const expected = replyAt - cause.seen.origin.back;
  const lost = record.length - messages.slice(0, replyAt + (record.continued ? 1 : 0)).filter(isScanned).length;
  const indexes = () => {
    // The reply itself was scanned for a continue, which changes its date.
    if (expected === replyAt) return [replyAt];
    // A record of the first release has no mark. Its message has moved by no more than the chat's length has changed.
    if (seenIn === undefined)
      return range(expected + Math.min(lost, 0), Math.min(expected + Math.max(lost, 0) + 1, replyAt));
    return range(replyAt).filter((index) => messageMark(messages[index] as Message) === seenIn);
  };
  const quotations = sortBy(indexes(), (index) => Math.abs(index - expected)).flatMap((index) => {
    const message = messages[index];
    const excerpt = message && excerptOf(message, seen);
    return excerpt ? { index, message, excerpt } : [];
  });
  return minBy(quotations, ({ excerpt }) => excerpt.distance);
}

/** The text that a key matched, with some context, or `undefined` if the message no longer contains it. */
export function excerptOf({ name, mes }: Message, { at, words }: KeyMatch): Excerpt | undefined {
  const needle = normalizeSpelling(words).trim();
  if (needle === '') return undefined;
  const text = normalised(`${name}: ${mes}`, 'NFC').replace(/\s+/g, ' ');
  const start = name.length + 2;
  const pattern = new RegExp(escapeRegExp(needle).replaceAll("'", "['‘’ʼ]"), 'gi');
  // The offset `at` may or may not include the speaker's name, depending on the Include Names setting.
  const distance = ({ index }: RegExpExecArray) => Math.min(Math.abs(index - at), Math.abs(index - start - at));
  const [found] = [...text.matchAll(pattern)].sort((a, b) => distance(a) - distance(b));
  if (!found) return undefined;

  const end = found.index + found[0].length;
  const before = text.slice(found.index < start ? 0 : start, found.index);
  const after = text.slice(end);
  return {
    distance: distance(found),
    before: before.length > CONTEXT ? `…${before.slice(-CONTEXT).replace(/^\S{0,15} /, '')}` : before,
    words: found[0],
    after: after.length > CONTEXT ? `${after.slice(0, CONTEXT).replace(/ \S{0,15}$/, '')}…` : after,
  };
}
