// biome-ignore-all lint/suspicious/noControlCharactersInRegex: File signatures are made of control characters.
import { strFromU8 } from 'fflate';

/**
 * Matched against a file's first bytes, read as Latin-1. Each signature asks for more than a text could begin with.
 * file-type and magic-bytes.js do not: both take a text that starts "BMW" for a picture, "ID3" for a recording and
 * "The free city" for a video, and file-type takes UTF-16 text for MPEG audio.
 */
const SIGNATURES = [
  [/^\x89PNG\r\n/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^GIF8[79]a.{0,8}[^ -~]/s, 'image/gif'],
  [/^RIFF.{4}WEBP/s, 'image/webp'],
  [/^BM.{4}\0{4}/s, 'image/bmp'],
  [/^\0.{3}ftypavi[fs]/s, 'image/avif'],
  [/^\0.{3}ftyp(?:hei[cx]|mif1)/s, 'image/heic'],
  [/^\0.{3}ftyp/s, 'audio/mp4'],
  [/^RIFF.{4}WAVE/s, 'audio/wav'],
  [/^OggS\0/, 'audio/ogg'],
  [/^fLaC[\0\x80]/, 'audio/flac'],
  [/^\x1aE\xdf\xa3/, 'audio/webm'],
  [/^ID3[^ -~]\0|^\xff[\xe2\xe3\xf2\xf3\xfa\xfb]/, 'audio/mpeg'],
  [/^\xff[\xf1\xf9]/, 'audio/aac'],
  [/^(?:\xef\xbb\xbf)?\s{0,8}%PDF-\d/, 'application/pdf'],
  [/^PK(?:\x03\x04|\x05\x06)/, 'application/zip'],
  [/^\x1f\x8b/, 'application/gzip'],
  // The container of old Office files, and of a DOCX that has a password.
  [/^\xd0\xcf\x11\xe0/, 'application/x-cfb'],
  [/^SQLite format 3/, 'application/vnd.sqlite3'],
  [/^\s*<(?:!doctype|html|\?xml)/i, 'text/html'],
] as const;

export type SniffedType = (typeof SIGNATURES)[number][1] | 'application/octet-stream';

/** The media type that a file's first bytes show. Plain text and unknown files are `application/octet-stream`. */
export function sniffType(bytes: Uint8Array): SniffedType {
  const start = strFromU8(bytes.subarray(0, 64), true);
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1] ?? 'application/octet-stream';
}
