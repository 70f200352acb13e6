import { isCommon } from './common-words';

export const MIN_MISSPELT_LENGTH = 5;
/** No common word is longer. */
const MAX_COMMON_LENGTH = 20;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/**
 * Whether `typed` is `word` with one slip. The shorter the word, the fewer slips count, since short names differ from
 * each other by one letter: Elara and Elora, Julia and Julian. The first letter is always right.
 */
export function isOneSlipFrom(typed: string, word: string): boolean {
  if (word.length < MIN_MISSPELT_LENGTH || typed === word) return false;
  let at = 0;
  while (typed[at] === word[at]) at++;
  if (at === 0) return false;
  const restMatches = (typedSkips: number, wordSkips: number) =>
    typed.slice(at + typedSkips) === word.slice(at + wordSkips);
  const inside = at < word.length - 1;
  const anyLetterCounts = word.length > 6 || (word.length === 6 && inside);

  const swapped = typed[at] === word[at + 1] && typed[at + 1] === word[at] && restMatches(2, 2);
  const dropped = restMatches(0, 1) && (inside || anyLetterCounts || word[at] === word[at - 1]);
  const added = restMatches(1, 0) && (anyLetterCounts || typed[at] === typed[at - 1]);
  return swapped || dropped || added || (restMatches(1, 1) && anyLetterCounts);
}

/** Whether `typed` is as close to some other common word as to `word`: `wather` may be `water` or `weather`. */
export function isAmbiguousSlip(typed: string, word: string): boolean {
  if (typed.length > MAX_COMMON_LENGTH) return false;
  const isRival = (other: string) => !other.startsWith(word) && !word.startsWith(other) && isCommon(other);
  for (let at = 1; at <= typed.length; at++) {
    const [start, rest] = [typed.slice(0, at), typed.slice(at)];
    const mended = [
      start + rest.slice(1),
      start + rest.charAt(1) + rest.charAt(0) + rest.slice(2),
      ...LETTERS.map((letter) => start + letter + rest),
    ];
    if (mended.some(isRival)) return true;
  }
  return false;
}

/**
 * Two labels, of which a word shares at least one with each of its slips. One slip cannot touch both the start and the
 * end of a word, since a letter lies between them. `length` is that of the correct word.
 */
export function slipLabels(word: string, length: number): [string, string] {
  const kept = (length - 1) >> 1;
  return [`${length}<${word.slice(0, kept)}`, `${length}${word[0]}>${word.slice(-kept)}`];
}
