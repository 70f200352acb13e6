import { noop } from 'lodash-es';
import { LIMITS } from '../../../shared/errors/limits';
import type { PdfReading } from '../../../shared/fragments/extract/pdf';
import { MissingCMap, readPdfPages } from '../../host/pdf';

/** The `PdfReader` of the core in the page. pdf.js parses in a worker of its own. */
export async function readPdf(bytes: Uint8Array): Promise<PdfReading> {
  const signal = AbortSignal.timeout(LIMITS.pdfMs);
  try {
    return { pages: await readPdfPages(new Blob([bytes as BlobPart]), { signal, onProgress: noop }) };
  } catch (error) {
    if (signal.aborted) return { failure: 'exhausted' };
    if (error instanceof MissingCMap) return { failure: 'no-cmap' };
    // An import that fails throws a TypeError. pdf.js names its own errors "…Exception".
    return { failure: error instanceof TypeError ? 'unavailable' : String((error as Error).name) };
  }
}
