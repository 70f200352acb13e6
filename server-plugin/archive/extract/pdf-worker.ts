import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { PdfLine } from '../../../shared/fragments/pdf-lines';

/** `failure` is the name of what pdf.js threw, `unavailable` if it did not load, or `exhausted`. */
export type PdfReading = { readonly pages: readonly (readonly PdfLine[])[] } | { readonly failure: string };

const MOST_MS = 120_000;
const MOST_MB = 1024;

/** Source text, since the plugin is bundled into one file and a worker needs one of its own. */
const READER = `(async () => {
  const { parentPort, workerData: { bytes, library } } = await import('node:worker_threads');
  // This build of pdf.js is made for browsers, and Node 20 lacks this one thing.
  Promise.withResolvers ??= () => {
    const settlers = {};
    settlers.promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
    return settlers;
  };
  process.on('unhandledRejection', () => {});
  let pdfjs;
  try {
    globalThis.pdfjsWorker = await import(library + '/pdf.worker.min.mjs');
    pdfjs = await import(library + '/pdf.min.mjs');
  } catch {
    return parentPort.postMessage({ failure: 'unavailable' });
  }
  try {
    const pdf = await pdfjs.getDocument({ data: bytes, isEvalSupported: false, verbosity: 0 }).promise;
    const pages = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const lines = [];
      let line;
      for (const { str, transform, height, hasEOL } of (await page.getTextContent()).items) {
        if (!line && str.trim()) lines.push((line = { text: '', y: transform[5], size: height }));
        if (line) line.text += str;
        if (hasEOL) line = undefined;
      }
      pages.push(lines);
      page.cleanup();
    }
    parentPort.postMessage({ pages });
  } catch (error) {
    parentPort.postMessage({ failure: String(error?.name) });
  }
})()`;

/** Runs the pdf.js in `libraryFolder` on a thread of its own, so that no PDF can stall or exhaust SillyTavern. */
export function readPdf(bytes: Uint8Array, libraryFolder: string): Promise<PdfReading> {
  const worker = new Worker(READER, {
    eval: true,
    execArgv: [],
    // pdf.js refuses a Buffer.
    workerData: { bytes: new Uint8Array(bytes), library: pathToFileURL(libraryFolder).href },
    resourceLimits: { maxOldGenerationSizeMb: MOST_MB },
    // Its warnings can quote the sealed text.
    stdout: true,
    stderr: true,
  });
  const deadline = Date.now() + MOST_MS;
  // The worker's own limit does not cover the buffers that streams are unpacked into.
  const ceiling = process.memoryUsage.rss() + MOST_MB * 2 ** 20;
  let watch: NodeJS.Timeout;
  return new Promise<PdfReading>((resolve) => {
    watch = setInterval(() => {
      if (Date.now() > deadline || process.memoryUsage.rss() > ceiling) resolve({ failure: 'exhausted' });
    }, 100);
    worker.once('message', resolve);
    worker.on('error', ({ code }: NodeJS.ErrnoException) =>
      resolve({ failure: code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'exhausted' : 'unavailable' }),
    );
    worker.once('exit', () => resolve({ failure: 'stopped' }));
  }).finally(() => {
    clearInterval(watch);
    return worker.terminate();
  });
}
