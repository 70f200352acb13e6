import { BULLET, ENDS_SENTENCE, NUMBER, type PdfLine } from './lines';

const UNSPACED_END = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。，]$/u;
/** A line with less than this share of a full line's characters was ended by its author, and not by the margin. */
const SHORT_LINE = 0.7;

/** What the whole document tells about joining its lines. */
export interface Typesetting {
  /** The length of a full line: the 90th percentile, so that one long line of small print does not count. */
  readonly fullLength: number;
  readonly words: ReadonlySet<string>;
}

export function typesettingOf(lines: readonly PdfLine[]): Typesetting {
  const lengths = lines.map(({ text }) => text.length).sort((a, b) => a - b);
  return { fullLength: lengths[Math.floor(lengths.length * 0.9)] ?? 0, words: unbrokenWords(lines) };
}

const endsSentence = ({ text }: PdfLine) => ENDS_SENTENCE.test(text.slice(-4));
const isItem = ({ text }: PdfLine) => BULLET.test(text) || NUMBER.test(text);

/** A PDF marks no paragraphs, so a wider gap or a change of size starts one. */
export function startsParagraph(above: PdfLine, line: PdfLine): boolean {
  const drop = above.y - line.y;
  return Math.abs(above.size - line.size) > 1 || drop > 1.75 * line.size || (drop < 0 && endsSentence(above));
}

const WORD = /\p{L}[\p{L}-]*/gu;
const BROKEN_WORD = /(\p{L}{1,40})-$/u;

/** Every word that stands whole on a line, in lower case. */
function unbrokenWords(lines: readonly PdfLine[]): Set<string> {
  return new Set(
    lines.flatMap(({ text }, index) => {
      const words = text.toLowerCase().match(WORD) ?? [];
      return lines[index - 1]?.text.endsWith('-') ? words.slice(1) : words;
    }),
  );
}

/** Whether a hyphen at a line's end is part of the word, as in "well-known". The rest of the text is the dictionary. */
function isCompound(before: string, nextLine: string, words: ReadonlySet<string>): boolean {
  const [after] = nextLine.match(/^\p{Ll}+/u) ?? [];
  if (after === undefined) return true;
  const first = before.toLowerCase();
  if (words.has(`${first}-${after}`)) return true;
  return !words.has(first + after) && [first, after].every((half) => half.length > 2 && words.has(half));
}

/** Browsers draw a list's bullets, so they are not in the text. Such a list is told by its indent. */
function hasDrawnBullets(lines: readonly PdfLine[]): boolean {
  const isIndented = ({ indent, size }: PdfLine) => indent > size && indent < 6 * size;
  const isVerse = lines.some(({ text }, index) => /[,;]$/.test(text) && /^\p{Lu}/u.test(lines[index + 1]?.text ?? ''));
  return lines.every(isIndented) && !lines.some(isItem) && !isVerse;
}

/** A paragraph's lines as its author ended them: those that the margin broke are joined, and items start with "- ". */
export function joinLines(lines: readonly PdfLine[], { fullLength, words }: Typesetting): string[] {
  const drawnBullets = hasDrawnBullets(lines);
  const parts = lines.map((line, index) => {
    const text = index === 0 || isItem(line) ? line.text.replace(BULLET, '- ') : line.text;
    const next = lines[index + 1];
    if (!next) return text;
    const [, broken] = BROKEN_WORD.exec(text.slice(-41)) ?? [];
    if (broken !== undefined && /^\p{L}/u.test(next.text)) {
      return isCompound(broken, next.text, words) ? text : text.slice(0, -1);
    }
    const endsEarly = text.length < SHORT_LINE * fullLength || (drawnBullets && endsSentence(line));
    if (isItem(next) || (endsEarly && !/^\p{Ll}/u.test(next.text))) return `${text}\n`;
    return UNSPACED_END.test(text.slice(-4)) ? text : `${text} `;
  });
  const joined = parts.join('').split('\n');
  return drawnBullets && joined.length > 1 ? joined.map((item) => `- ${item}`) : joined;
}
