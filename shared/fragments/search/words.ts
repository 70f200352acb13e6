import { normalised } from '../../text/normalised';

/** Scripts whose words are not set off by spaces, or carry their particles with them. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTERS = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}]){1,64}`;
const WORD = new RegExp(`([${UNSPACED}])|${LETTERS}(?:['’]${LETTERS})?`, 'gu');
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u');
/** In a text of ASCII and punctuation alone, `ENGLISH_WORD` matches as `WORD` does. */
const NOT_ENGLISH = /[^\n -~\u2010-\u2027]/;
const ENGLISH_WORD = /[a-zA-Z\d]{1,64}(?:['’][a-zA-Z\d]{1,64})?/g;

export interface Word {
  /** As written. In a script without spaces, one character. */
  readonly text: string;
  /** Without case, accents or a possessive ending. */
  readonly folded: string;
  readonly unspaced: boolean;
  /** The text between this word and the one before. */
  readonly gap: string;
  readonly afterArticle: boolean;
}

const ARTICLES = new Set(['a', 'an', 'the']);
const POSSESSIVE = /['’]s$/i;

export function foldWord(word: string): string {
  if (/^\w+$/.test(word)) return word.toLowerCase();
  return word
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(POSSESSIVE, '')
    .replace(/['’]/g, '')
    .replaceAll('ß', 'ss');
}

export function wordsOf(text: string): Word[] {
  const plain = normalised(text, 'NFKC');
  const words: Word[] = [];
  let end = 0;
  for (const { 0: word, 1: character, index } of plain.matchAll(WORD)) {
    const folded = character ?? foldWord(word);
    const afterArticle = ARTICLES.has(words.at(-1)?.folded ?? '');
    if (folded)
      words.push({ text: word, folded, unspaced: character !== undefined, gap: plain.slice(end, index), afterArticle });
    end = index + word.length;
  }
  return words;
}

/** The `text` of each of `wordsOf`, which is several times quicker to find. `undefined` if any word is `unspaced`. */
export function spacedWordsOf(text: string): string[] | undefined {
  const plain = normalised(text, 'NFKC');
  if (!NOT_ENGLISH.test(plain)) return plain.match(ENGLISH_WORD) ?? [];
  return HAS_UNSPACED.test(plain) ? undefined : (plain.match(WORD) ?? []);
}

export function withoutPossessive(word: Word): string {
  return word.text.replace(POSSESSIVE, '');
}

export function isCapitalised(word: Word): boolean {
  return /^\p{Lu}/u.test(word.text);
}

/** Whether a word is capitalised though it starts no sentence, line or quotation, which marks a name. */
export function looksLikeName(word: Word): boolean {
  return isCapitalised(word) && /^[,;]? [*_]{0,2}$/.test(word.gap);
}
