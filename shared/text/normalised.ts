const LONGEST_PILE = 30;
const PILE = new RegExp(String.raw`([\p{M}\uff9e\uff9f]{${LONGEST_PILE}})`, 'u');
/** Far quicker to look for, and true of every text that has a pile. */
const MAY_HOLD_PILE = new RegExp(String.raw`[\u0300-\uffff]{${LONGEST_PILE}}`);

/** `normalize` in linear time. It sorts a pile of accents by insertion, so an endless one is taken in pieces. */
export function normalised(text: string, form: 'NFC' | 'NFD' | 'NFKC'): string {
  if (text.length < LONGEST_PILE || !MAY_HOLD_PILE.test(text)) return text.normalize(form);
  return text
    .split(PILE)
    .map((piece) => piece.normalize(form))
    .join('');
}
