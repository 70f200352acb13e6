import { normalised } from '../../text/normalised';

export const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;

/** Lower-case words with one space between them, for comparing names however they were typed. */
export function plainWords(text: string): string {
  return normalised(text, 'NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

/** A test of whether the text mentions a name. The name must already be `plainWords`. */
export function mentionsIn(text: string): (name: string) => boolean {
  const padded = ` ${plainWords(text)} `;
  const words = new Set(padded.split(' '));
  return (name) => {
    if (UNSPACED_SCRIPT.test(name)) return padded.includes(name);
    return name !== '' && words.has(name.split(' ', 1)[0] ?? '') && padded.includes(` ${name} `);
  };
}
