import { Refusal } from '../../../../shared/errors/refusal';
import { joinLines } from '../../../../shared/fragments/pdf-lines';
import { FRAGMENT_REFUSALS } from '../../../../shared/fragments/refusal-codes';
import type { ReadOptions } from '../../../host/models/media-reader';
import { readPdfPages } from '../../../host/pdf';
import { t } from '../../../host/translate';

export async function isPdf(file: Blob): Promise<boolean> {
  return (await file.slice(0, 1024).text()).includes('%PDF-');
}

/** Extracts a PDF's text in the page, for servers that cannot. The server has already checked that it is complete. */
export async function pdfText(file: Blob, options: ReadOptions): Promise<string> {
  const pages = await readPdfPages(file, options).catch((error: Error) => {
    throw new Error(
      error.name === 'PasswordException'
        ? t`The PDF is encrypted. Save a copy without its password and upload that.`
        : t`The PDF is damaged or cut off.`,
    );
  });
  const text = joinLines(pages);
  if (/\p{L}/u.test(text)) return text;
  const message = t`The PDF has no text: its pages seem to be scanned pictures. Run OCR on it, or type what it says.`;
  throw new Refusal('unreadable', message, { code: FRAGMENT_REFUSALS.scanned });
}
