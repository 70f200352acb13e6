import { escapeRegExp } from 'lodash-es';
import { normalizeSpelling } from '../engine/keys/words';
import type { KeyMatch } from '../engine/verdict';
import type { Message } from '../lore/message';
import { normalised } from '../text/normalised';

const CONTEXT = 60;

export interface Excerpt {
  readonly before: string;
  readonly words: string;
  readonly after: string;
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
    before: before.length > CONTEXT ? `…${before.slice(-CONTEXT).replace(/^\S{0,15} /, '')}` : before,
    words: found[0],
    after: after.length > CONTEXT ? `${after.slice(0, CONTEXT).replace(/ \S{0,15}$/, '')}…` : after,
  };
}
