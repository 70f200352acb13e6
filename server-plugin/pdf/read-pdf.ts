import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { LIMITS } from '../../shared/errors/limits';
import type { PdfReading } from '../../shared/fragments/extract/pdf';

const MAX_MB = 1024;
/** `dist/cmaps/`, as seen from the bundle. */
const BUILT_CMAPS = new URL('../cmaps/', import.meta.url);

/** The worker is given as source text, because the plugin is bundled into one file and has none to give it. */
const WORKER_SOURCE = `(async () => {
  const { parentPort, workerData: { bytes, library, cMaps } } = await import('node:worker_threads');
  // This build of pdf.js is made for browsers, and Node 20 lacks Promise.withResolvers.
  Promise.withResolvers ??= () => {
    const settlers = {};
    settlers.promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
    return settlers;
  };
  process.on('unhandledRejection', () => {});
  const { readFile } = await import('node:fs/promises');
  // pdf.js leaves out the text of a font whose CMap is missing, and does not say so.
  class CMapReaderFactory {
    async fetch({ name }) {
      const file = await readFile(new URL(name + '.bcmap', cMaps)).catch(() => parentPort.postMessage({ failure: 'no-cmap' }));
      return { cMapData: new Uint8Array(file), compressionType: 1, isCompressed: true };
    }
  }
  let pdfjs;
  try {
    globalThis.pdfjsWorker = await import(library + '/pdf.worker.min.mjs');
    pdfjs = await import(library + '/pdf.min.mjs');
  } catch {
    return parentPort.postMessage({ failure: 'unavailable' });
  }
  try {
    const pdf = await pdfjs.getDocument({ data: bytes, CMapReaderFactory, isEvalSupported: false, verbosity: 0 }).promise;
    const pages = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      pages.push(items.map(({ str, transform: [, , , , x, y], width, height, fontName, hasEOL }) => (
        { text: str, x, y, width, size: height, font: fontName, endsLine: hasEOL }
      )));
      page.cleanup();
    }
    parentPort.postMessage({ pages });
  } catch (error) {
    parentPort.postMessage({ failure: String(error?.name) });
  }
})()`;

/**
 * The plugin's `PdfReader`. It runs the pdf.js that SillyTavern ships for its page, found below the folder that
 * SillyTavern runs in, on a worker thread, so that no PDF can stall SillyTavern or exhaust its memory.
 */
export function readPdf(bytes: Uint8Array, cMaps = BUILT_CMAPS): Promise<PdfReading> {
  const libraryFolder = path.join(process.cwd(), 'public', 'lib');
  const worker = new Worker(WORKER_SOURCE, {
    eval: true,
    execArgv: [],
    // pdf.js refuses a Buffer.
    workerData: { bytes: new Uint8Array(bytes), library: pathToFileURL(libraryFolder).href, cMaps: cMaps.href },
    resourceLimits: { maxOldGenerationSizeMb: MAX_MB },
    // The worker's output is kept out of the server's log, because the warnings of pdf.js can quote sealed text.
    stdout: true,
    stderr: true,
  });
  const deadline = Date.now() + LIMITS.pdfMs;
  // The worker's own limit does not cover the buffers that streams are unpacked into.
  const maxRss = process.memoryUsage.rss() + MAX_MB * 2 ** 20;
  let watchdog: NodeJS.Timeout;
  return new Promise<PdfReading>((resolve) => {
    watchdog = setInterval(() => {
      if (Date.now() > deadline || process.memoryUsage.rss() > maxRss) resolve({ failure: 'exhausted' });
    }, 100);
    worker.once('message', resolve);
    worker.on('error', ({ code }: NodeJS.ErrnoException) =>
      resolve({ failure: code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'exhausted' : 'unavailable' }),
    );
    worker.once('exit', () => resolve({ failure: 'stopped' }));
  }).finally(() => {
    clearInterval(watchdog);
    return worker.terminate();
  });
}
