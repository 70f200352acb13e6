import type { Response } from 'express';

const LONGEST_STEM = 120;
/** What a file system forbids, control and direction marks, and halves of surrogate pairs. */
const UNSAFE = /[<>:"/\\|?*\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

function safeFilename(filename: string): string {
  const extension = /\.\w{1,10}$/.exec(filename)?.[0] ?? '';
  const cleaned = filename.slice(0, filename.length - extension.length).replace(UNSAFE, '_');
  const stem = [...cleaned.replace(/^[.\s]+/, '')].slice(0, LONGEST_STEM).join('').trim() || 'download';
  return (WINDOWS_DEVICE.test(stem) ? `_${stem}` : stem) + extension;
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
