import type { PdfLine } from '../../shared/fragments/pdf-lines';
import { hostModule } from './context';
import type { ReadOptions } from './models/media-reader';
import { unlessAborted } from './unless-aborted';

interface TextItem {
  readonly str: string;
  readonly transform: readonly number[];
  readonly height: number;
  readonly hasEOL: boolean;
}

interface Pdf {
  readonly numPages: number;
  getPage(number: number): Promise<{ getTextContent(): Promise<{ items: TextItem[] }> }>;
}

interface PdfJs {
  readonly GlobalWorkerOptions: { workerSrc: string };
  getDocument(source: object): { readonly promise: Promise<Pdf>; destroy(): Promise<void> };
}

function linesOf(items: readonly TextItem[]): PdfLine[] {
  const lines: { text: string; y: number; size: number }[] = [];
  let ended = true;
  for (const { str, transform, height, hasEOL } of items) {
    if (ended && str.trim() === '') continue;
    if (ended) lines.push({ text: '', y: transform[5] ?? 0, size: height });
    const line = lines.at(-1);
    if (line) line.text += str;
    ended = hasEOL;
  }
  return lines;
}

/** Each page's lines, read by the pdf.js that SillyTavern ships. Rejects with pdf.js's errors: check their `name`. */
export async function readPdfPages(file: Blob, { signal, onProgress }: ReadOptions): Promise<PdfLine[][]> {
  const pdfJs = await hostModule<PdfJs>('/lib/pdf.min.mjs');
  // Once pdf.js is loaded, SillyTavern assumes that its worker is too. Setting it here keeps PDF attachments working.
  pdfJs.GlobalWorkerOptions.workerSrc ||= '/lib/pdf.worker.min.mjs';
  const loading = pdfJs.getDocument({ data: await file.arrayBuffer(), isEvalSupported: false, verbosity: 0 });
  try {
    const pdf = await unlessAborted(loading.promise, signal);
    const pages: PdfLine[][] = [];
    while (pages.length < pdf.numPages) {
      signal.throwIfAborted();
      const page = await pdf.getPage(pages.length + 1);
      pages.push(linesOf((await unlessAborted(page.getTextContent(), signal)).items));
      onProgress(pages.length / pdf.numPages);
    }
    return pages;
  } finally {
    void loading.destroy();
  }
}
