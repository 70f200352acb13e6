import { strFromU8 } from 'fflate';
import type { FragmentKind } from '../fragment';

export interface FileType {
  readonly kind: FragmentKind;
  /** What the original is served as. Never a type in which a browser would run a script. */
  readonly contentType: string;
}

export const PDF = 'application/pdf';

/** Matched against the first bytes, read as Latin-1. Each asks for more than a text could begin with by chance. */
const SIGNATURES: readonly (readonly [RegExp, string])[] = [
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
  [/^.E\xdf\xa3/s, 'audio/webm'],
  [/^ID3[^ -~]\0|^\xff[\xe2\xe3\xf2\xf3\xfa\xfb]/, 'audio/mpeg'],
  [/^\xff[\xf1\xf9]/, 'audio/aac'],
  [/^(?:\xef\xbb\xbf)?\s{0,8}%PDF-\d/, PDF],
];

export function latin1(bytes: Uint8Array): string {
  return strFromU8(bytes, true);
}

/** Tells images, recordings and PDFs by their content. Anything else is a document for download only. */
export function fileTypeOf(bytes: Uint8Array): FileType {
  const start = latin1(bytes.subarray(0, 32));
  const contentType = SIGNATURES.find(([signature]) => signature.test(start))?.[1] ?? 'application/octet-stream';
  const [family] = contentType.split('/');
  return { kind: family === 'image' || family === 'audio' ? family : 'document', contentType };
}
