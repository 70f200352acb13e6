import { countBy } from 'lodash-es';

export interface PdfLine {
  readonly text: string;
  /** The height of the line's baseline above the bottom of the page. */
  readonly y: number;
  readonly size: number;
}

const ENDS_SENTENCE = /[.!?。！？]["”’)」]?$/;
const UNSPACED_END = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。，]$/u;
const BULLET = /^(?:[•◦▪●■–*-]|\d{1,3}[.)])\s/;

/** A line with less than this share of a full line's characters was ended by its author, and not by the margin. */
const SHORT_LINE = 0.7;

/** The length of a full line: the 90th percentile, so that one long line of small print does not count. */
function fullLength(lines: readonly PdfLine[]): number {
  const lengths = lines.map(({ text }) => text.length).sort((a, b) => a - b);
  return lengths[Math.floor(lengths.length * 0.9)] ?? 0;
}

/** The text to put between two lines. A PDF marks no paragraphs, so a wider gap or a change of size starts one. */
function separator(above: PdfLine, line: PdfLine, full: number): string {
  const drop = above.y - line.y;
  const tail = above.text.slice(-4);
  const resized = Math.abs(above.size - line.size) > 1;
  if (resized || drop > 1.75 * line.size || (drop < 0 && ENDS_SENTENCE.test(tail))) return '\n\n';
  // A list's bullets are often drawn, and so are not in the text.
  const endsEarly = above.text.length < SHORT_LINE * full && !/^\p{Ll}/u.test(line.text);
  if (endsEarly || BULLET.test(line.text)) return '\n';
  return UNSPACED_END.test(tail) ? '' : ' ';
}

/** How many lines at each end of a page may be its header or footer. */
const MARGIN_LINES = 2;

/** The lines of all pages, without page numbers and without the headers and footers that most pages repeat. */
function bodyLines(pages: readonly (readonly PdfLine[])[]): PdfLine[] {
  const marginsOf = (page: readonly PdfLine[]) => [
    ...new Set([...page.slice(0, MARGIN_LINES), ...page.slice(-MARGIN_LINES)]),
  ];
  const signature = ({ text, y }: PdfLine) => `${Math.round(y)} ${text.replace(/\d+/g, '0')}`;
  const repeats = countBy(pages.flatMap(marginsOf), signature);
  // On a short page every line is in the margins, and may differ from the next page's in a number alone.
  const isRepeatedMargin = (line: PdfLine, page: readonly PdfLine[]) =>
    page.length > 2 * MARGIN_LINES &&
    !ENDS_SENTENCE.test(line.text.slice(-4)) &&
    line.text.length < 80 &&
    (repeats[signature(line)] ?? 0) > Math.max(2, pages.length / 2);
  return pages.flatMap((page) => {
    const headersAndFooters = marginsOf(page).filter(
      (line) => isRepeatedMargin(line, page) || (line === page.at(-1) && /^\s*\d{1,3}\s*$/.test(line.text)),
    );
    return page
      .filter((line) => !headersAndFooters.includes(line))
      .map((line) => ({ ...line, text: line.text.trim() }));
  });
}

const WORD = /\p{L}[\p{L}-]*/gu;
const BROKEN_WORD = /(\p{L}{1,40})-$/u;

/** Every word that stands whole on a line, in lower case. */
function wordsOf(lines: readonly PdfLine[]): Set<string> {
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

/** The text of a PDF's pages, in paragraphs. */
export function joinLines(pages: readonly (readonly PdfLine[])[]): string {
  const lines = bodyLines(pages);
  const full = fullLength(lines);
  const words = wordsOf(lines);
  return lines
    .map((line, index) => {
      const next = lines[index + 1];
      if (!next) return line.text;
      const [, broken] = BROKEN_WORD.exec(line.text.slice(-41)) ?? [];
      if (broken === undefined || !/^\p{L}/u.test(next.text)) return line.text + separator(line, next, full);
      return isCompound(broken, next.text, words) ? line.text : line.text.slice(0, -1);
    })
    .join('');
}
