import path from 'node:path';
import { Refusal } from '../../../shared/contract/refusal';
import { latin1 } from './file-type';
import { type PdfLine, readPdf } from './pdf-worker';
import { unreadable } from './unreadable';

function refusalFor(failure: string): Refusal {
  switch (failure) {
    case 'PasswordException':
      return unreadable('encrypted', 'The PDF is encrypted. Save a copy without its password and upload that.');
    case 'unavailable':
      return unreadable(
        'needsText',
        'This server cannot read PDFs. Add it in the Fragments panel, or send its text with it.',
      );
    case 'exhausted':
      return new Refusal('too-large', 'The PDF needs more than 2 minutes or 1 GB of memory to read. Split it.');
    default:
      return unreadable('cutOff', 'The PDF is damaged or cut off.');
  }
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

function joinLines(pages: readonly (readonly PdfLine[])[]): string {
  const isPageNumber = ({ text }: PdfLine, index: number, page: readonly PdfLine[]) =>
    (index === 0 || index === page.length - 1) && /^\d{1,4}$/.test(text);
  const lines = pages.flatMap((page) =>
    page.map((line) => ({ ...line, text: line.text.trim() })).filter((...place) => !isPageNumber(...place)),
  );
  return lines
    .map((line, index) => {
      const next = lines[index + 1];
      if (!next) return line.text;
      const hyphenated = /\p{Ll}-$/u.test(line.text.slice(-3)) && /^\p{Ll}/u.test(next.text);
      return hyphenated ? line.text.slice(0, -1) : line.text + separator(line, next);
    })
    .join('');
}

/** Reads with the pdf.js that SillyTavern ships for its page, from the folder that SillyTavern runs in. */
export async function pdfText(bytes: Uint8Array): Promise<string> {
  // pdf.js would recover the first pages of a cut-off file, and not say so.
  if (!latin1(bytes.subarray(-16_384)).includes('%%EOF')) {
    throw unreadable('cutOff', 'The PDF is cut off: its end is missing. Download or save it again.');
  }
  const reading = await readPdf(bytes, path.join(process.cwd(), 'public', 'lib'));
  if ('failure' in reading) throw refusalFor(reading.failure);
  const text = joinLines(reading.pages);
  if (/\p{L}/u.test(text)) return text;
  throw unreadable(
    'scanned',
    'The PDF has no text: its pages seem to be scanned pictures. Run OCR on it, or type what it says.',
  );
}
