import { sumBy } from 'lodash-es';
import type { IndexedMessage, IndexedPassage } from './story-index';

/** Where a message and its copy in the prompt may differ. */
const LINE_BREAK_OR_MACRO = /\r?\n|\{\{.*?\}\}|<(?:user|bot|char)>/i;
const HELD_SHARE = 0.8;

/**
 * Whether a built prompt has a passage's text. Reading the prompt is the one way to know, whoever shaped it: the host's
 * trimming, a regex script, another extension or a recap that quotes it.
 */
export function promptHolds(prompt: string, { text }: Pick<IndexedPassage, 'text'>): boolean {
  const lines = text.split(LINE_BREAK_OR_MACRO).map((line) => line.trim());
  let mayLack = sumBy(lines, 'length') * (1 - HELD_SHARE);
  for (const line of lines) {
    if (!prompt.includes(line)) mayLack -= line.length;
    if (mayLack < 0) return false;
  }
  return true;
}

const isVisible = ({ chat, source }: IndexedMessage): boolean => chat === undefined && !source.is_system;

/** How many characters of the chat's latest messages a prompt holds, and whether that is all that are not hidden. */
export function historyIn(prompt: string, story: readonly IndexedMessage[]): { length: number; isWhole: boolean } {
  const visible = story.filter((message) => isVisible(message) && message.passages.length > 0);
  let [first, end] = [0, visible.length];
  while (first < end) {
    const middle = (first + end) >> 1;
    if (visible[middle]?.passages.every((passage) => promptHolds(prompt, passage))) end = middle;
    else first = middle + 1;
  }
  return { length: sumBy(visible.slice(first), ({ indexed }) => indexed.mes.length), isWhole: first === 0 };
}

/** Returns a test of whether a prompt with this many characters of history would hold a passage. */
export function expectedInHistory(
  length: number,
  story: readonly IndexedMessage[],
): (passage: IndexedPassage) => boolean {
  let left = length;
  const newestOut = story.findLast((message) => {
    if (isVisible(message) && message.passages.length > 0) left -= message.indexed.mes.length;
    return left < 0;
  });
  return ({ message }) => isVisible(message) && message.order > (newestOut?.order ?? -1);
}
