import { msg } from '../../../../shared/errors/message';
import { documentOfReading, type PdfReading } from '../../../../shared/fragments/extract/pdf';
import { unreadable } from '../../../../shared/fragments/extract/unreadable';
import { pageRanges } from '../../../../shared/fragments/reading';
import type { ReadOptions } from '../../../host/models/media-reader';
import { notify } from '../../../host/page/toasts';
import { MissingCMap, readPdfPages } from '../../../host/pdf';
import { t } from '../../../host/translate';

export async function isPdf(file: Blob): Promise<boolean> {
  return (await file.slice(0, 1024).text()).includes('%PDF-');
}

export const pagesLeftOut = (pages: readonly number[]): string =>
  pages.length === 1
    ? t`Page ${pageRanges(pages)} has no text and was left out.`
    : t`Pages ${pageRanges(pages)} have no text and were left out.`;

function failedReading(error: Error): PdfReading {
  // A TypeError means that pdf.js did not load. It names its own errors "…Exception".
  if (error instanceof TypeError)
    throw unreadable('needsText', msg`It could not be read by ${'pdf.js'}: ${error.message}`);
  return { failure: error instanceof MissingCMap ? 'no-cmap' : error.name };
}

/** Extracts a PDF's text in the page, for servers that cannot. The server has already checked that it is complete. */
export async function pdfText(file: Blob, options: ReadOptions): Promise<string> {
  const reading = await readPdfPages(file, options).then((pages) => ({ pages }), failedReading);
  const { text, pagesWithoutText } = documentOfReading(reading);
  if (pagesWithoutText.length > 0) notify('warning', pagesLeftOut(pagesWithoutText));
  return text;
}
