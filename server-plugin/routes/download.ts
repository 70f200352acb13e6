import type { Response } from 'express';

/** With the longest ending, this stays within the 255 bytes that file systems allow. */
const STEM_BYTES = 200;
const ENDING = /(\.\w{1,12}){1,2}$/;
/** What a file system forbids, control and direction marks, and halves of surrogate pairs. */
const UNSAFE = /[<>:"/\\|?*\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

function safeFilename(filename: string): string {
  const ending = ENDING.exec(filename)?.[0] ?? '';
  const cleaned = filename
    .replace(ENDING, '')
    .replace(UNSAFE, ' ')
    .replace(/^[. ]+/, '');
  const { read } = new TextEncoder().encodeInto(cleaned, new Uint8Array(STEM_BYTES));
  const stem = cleaned.slice(0, read).replace(/[. ]+$/, '') || 'untitled';
  return (WINDOWS_DEVICE.test(stem) ? `_${stem}` : stem) + ending;
}

/** Has the browser save the answer, never show it. `filename` may be any text. */
export function startDownload(response: Response, filename: string, contentType: string): void {
  const name = safeFilename(filename);
  const plain = name.replace(/[^ -~]|[%;]/gu, '_');
  const encoded = encodeURIComponent(name).replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  response.setHeader('Content-Type', contentType);
  response.setHeader('Content-Disposition', `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`);
  response.setHeader('X-Content-Type-Options', 'nosniff');
}
