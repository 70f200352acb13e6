import { countBy } from 'lodash-es';

export interface PdfLine {
  readonly text: string;
  /** Of its baseline, from the foot of the page. */
  readonly y: number;
  readonly size: number;
}

const ENDS_SENTENCE = /[.!?。！？]["”’)」]?$/;
const UNSPACED_END = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。，]$/u;
const BULLET = /^(?:[•◦▪●■–*-]|\d{1,3}[.)])\s/;

/** A PDF has lines but no paragraphs: those show in a wider gap or a change of size. */
function separator(above: PdfLine, line: PdfLine): string {
  const drop = above.y - line.y;
  const tail = above.text.slice(-4);
  const resized = Math.abs(above.size - line.size) > 1;
  if (resized || drop > 1.75 * line.size || (drop < 0 && ENDS_SENTENCE.test(tail))) return '\n\n';
  if (BULLET.test(line.text)) return '\n';
  return UNSPACED_END.test(tail) ? '' : ' ';
}

/** So many lines at each end of a page may be its header or footer. */
const MARGIN_LINES = 2;

/** The lines of all pages, without page numbers and without the headers and footers that most pages repeat. */
function bodyLines(pages: readonly (readonly PdfLine[])[]): PdfLine[] {
  const marginsOf = (page: readonly PdfLine[]) => [
    ...new Set([...page.slice(0, MARGIN_LINES), ...page.slice(-MARGIN_LINES)]),
  ];
  const look = ({ text, y }: PdfLine) => `${Math.round(y)} ${text.replace(/\d+/g, '0')}`;
  const repeats = countBy(pages.flatMap(marginsOf), look);
  // A short page is all margin, and its lines may differ from the next page's in a number alone.
  const isRunning = (line: PdfLine, page: readonly PdfLine[]) =>
    page.length > 2 * MARGIN_LINES &&
    !ENDS_SENTENCE.test(line.text.slice(-4)) &&
    line.text.length < 80 &&
    (repeats[look(line)] ?? 0) > Math.max(2, pages.length / 2);
  return pages.flatMap((page) => {
    const furniture = marginsOf(page).filter(
      (line) => isRunning(line, page) || (line === page.at(-1) && /^\s*\d{1,3}\s*$/.test(line.text)),
    );
    return page.filter((line) => !furniture.includes(line)).map((line) => ({ ...line, text: line.text.trim() }));
  });
}

/** The text of a PDF's pages, in paragraphs. */
export function joinLines(pages: readonly (readonly PdfLine[])[]): string {
  const lines = bodyLines(pages);
  return lines
    .map((line, index) => {
      const next = lines[index + 1];
      if (!next) return line.text;
      const hyphenated = /\p{Ll}-$/u.test(line.text.slice(-3)) && /^\p{Ll}/u.test(next.text);
      return hyphenated ? line.text.slice(0, -1) : line.text + separator(line, next);
    })
    .join('');
}
