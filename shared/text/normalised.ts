const COMBINING_MARK = String.raw`[\p{M}\uff9e\uff9f]`;
const STRIDE = 15;
const LONG_RUN = new RegExp(`(${COMBINING_MARK}{${2 * STRIDE}})`, 'u');
const HALF_RUN = new RegExp(`${COMBINING_MARK}{${STRIDE}}`, 'uy');

/** Checks only every `STRIDE`th position, because checking each would take longer than normalising the text. */
function mayHaveLongRun(text: string): boolean {
  for (let at = 0; at + STRIDE <= text.length; at += STRIDE) {
    HALF_RUN.lastIndex = at;
    if (HALF_RUN.test(text)) return true;
  }
  return false;
}

/**
 * `String.normalize` in linear time. The built-in one sorts a run of combining marks in quadratic time, so a very long
 * run ("Zalgo" text) is normalised in pieces.
 */
export function normalised(text: string, form: 'NFC' | 'NFD' | 'NFKC' | 'NFKD'): string {
  if (!mayHaveLongRun(text)) return text.normalize(form);
  return text
    .split(LONG_RUN)
    .map((piece) => piece.normalize(form))
    .join('');
}
