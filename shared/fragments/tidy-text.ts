import { normalised } from '../text/normalised';

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes begin with one.
const COLOUR_CODES = /\x1b\[[\d;]{0,20}m/g;
const INVISIBLE = /[^\P{Cc}\n\t]|[\ufeff\u00ad\u200b]/gu;
const SPACE_AT_LINE_END = /(?<![^\S\n])[^\S\n]+\n/g;

/** Normalises line ends, control characters and Unicode, so that a text splits the same whichever program saved it. */
export function tidyText(text: string): string {
  const tidy = text
    .replace(/\r\n?|[\v\u0085\u2028]/g, '\n')
    .replace(/[\f\u2029]/g, '\n\n')
    .replace(COLOUR_CODES, '')
    .replace(INVISIBLE, '')
    .replace(/\p{Cs}/gu, '\ufffd')
    .replace(SPACE_AT_LINE_END, '\n')
    .replace(/\n{3,}/g, '\n\n');
  return normalised(tidy, 'NFC').trim();
}
