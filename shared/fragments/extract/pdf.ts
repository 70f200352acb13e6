import { strFromU8 } from 'fflate';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import type { PdfPage } from '../pdf/lines';
import { type PageCaption, type PdfMarkdown, pdfMarkdown } from '../pdf/pdf-markdown';
import { unreadable } from './unreadable';

/** `failure` is the name of the error that pdf.js threw, `unavailable` if it did not load, `no-cmap` or `exhausted`. */
export type PdfReading = { readonly pages: readonly PdfPage[] } | { readonly failure: string };

/** The port through which a home of the core runs pdf.js. */
export type PdfReader = (bytes: Uint8Array) => Promise<PdfReading>;

function refusalFor(failure: string): Refusal {
  switch (failure) {
    case 'PasswordException':
      return unreadable('encrypted', msg`The PDF is encrypted. Save a copy without its password and upload that.`);
    case 'unavailable':
      return unreadable(
        'needsText',
        msg`This server cannot read PDFs. Add it in the side panel, or send its text with it.`,
      );
    case 'no-cmap':
      return new Refusal(
        'unavailable',
        msg`A character table that the PDF needs could not be loaded. Check the connection, or update RoleForge.`,
      );
    case 'exhausted':
      return new Refusal('too-large', msg`The PDF needs more than 2 minutes or 1 GB of memory to read. Split it.`);
    default:
      return unreadable('cutOff', msg`The PDF is damaged or cut off.`);
  }
}

export async function readPdfDocument(
  bytes: Uint8Array,
  readPdf: PdfReader,
  captions?: readonly PageCaption[],
): Promise<PdfMarkdown> {
  // pdf.js would recover the first pages of a cut-off file, and not say so.
  if (!strFromU8(bytes.subarray(-16_384), true).includes('%%EOF')) {
    throw unreadable('cutOff', msg`The PDF is cut off: its end is missing. Download or save it again.`);
  }
  return documentOfReading(await readPdf(bytes), captions);
}

/** Refuses a reading that failed or found no text. */
export function documentOfReading(reading: PdfReading, captions?: readonly PageCaption[]): PdfMarkdown {
  if ('failure' in reading) throw refusalFor(reading.failure);
  const document = pdfMarkdown(reading.pages, captions);
  if (/\p{L}/u.test(document.text)) return document;
  throw unreadable(
    'scanned',
    msg`The PDF has no text: its pages seem to be scanned pictures. Run OCR on it, or type what it says.`,
  );
}
