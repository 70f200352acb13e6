/** With the longest extension, a name of this length stays within the 255 bytes that file systems allow. */
const STEM_BYTES = 200;
const EXTENSION = /(\.\w{1,12}){1,2}$/;
/** What a file system forbids, control and direction marks, and halves of surrogate pairs. */
const UNSAFE = /[<>:"/\\|?*\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

function safeFilename(filename: string): string {
  const extension = EXTENSION.exec(filename)?.[0] ?? '';
  const cleaned = filename
    .replace(EXTENSION, '')
    .replace(UNSAFE, ' ')
    .replace(/^[. ]+/, '');
  const { read } = new TextEncoder().encodeInto(cleaned, new Uint8Array(STEM_BYTES));
  const stem = cleaned.slice(0, read).replace(/[. ]+$/, '') || 'untitled';
  return (WINDOWS_DEVICE.test(stem) ? `_${stem}` : stem) + extension;
}

/**
 * Headers that make a browser save a response, never display it. `filename` may be any text.
 * Not the `content-disposition` package: for an ASCII name it omits `filename*`, which released callers read.
 */
export function downloadHeaders(filename: string, contentType: string): Record<string, string> {
  const name = safeFilename(filename);
  const plain = name.replace(/[^ -~]|[%;]/gu, '_');
  const encoded = encodeURIComponent(name).replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return {
    'Content-Type': contentType,
    'Content-Disposition': `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`,
    'X-Content-Type-Options': 'nosniff',
  };
}
