const ACCENT = String.raw`[\p{M}\uff9e\uff9f]`;
const STRIDE = 15;
const PILE = new RegExp(`(${ACCENT}{${2 * STRIDE}})`, 'u');
const HALF_PILE = new RegExp(`${ACCENT}{${STRIDE}}`, 'uy');

/** Looks only at every stride, since trying each place would cost a scan more than normalising does. */
function mayHoldPile(text: string): boolean {
  for (let at = 0; at + STRIDE <= text.length; at += STRIDE) {
    HALF_PILE.lastIndex = at;
    if (HALF_PILE.test(text)) return true;
  }
  return false;
}

/** `normalize` in linear time. It sorts a pile of accents by insertion, so an endless one is taken in pieces. */
export function normalised(text: string, form: 'NFC' | 'NFD' | 'NFKC' | 'NFKD'): string {
  if (!mayHoldPile(text)) return text.normalize(form);
  return text
    .split(PILE)
    .map((piece) => piece.normalize(form))
    .join('');
}
