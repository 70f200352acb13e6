// Character cards and NovelAI lorebooks travel as JSON, mostly in base64, in a text chunk of a PNG picture.
import { Refusal } from '../../errors/refusal';
import { startsWithBytes } from '../../text/starts-with-bytes';
import { inflate } from './inflate';

/** The preferred one first: a V3 card also carries its V2 form as `chara`. */
const KEYWORDS = ['ccv3', 'chara', 'naidata'];
const TEXT_CHUNKS = ['tEXt', 'zTXt', 'iTXt'];
const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const LONGEST_KEYWORD = 79;

interface TextChunk {
  readonly type: string;
  /** What follows the keyword and its closing zero. */
  readonly body: Uint8Array;
}

export function isPng(bytes: Uint8Array): boolean {
  return startsWithBytes(bytes, SIGNATURE);
}

/** The JSON file that a picture carries, if any. */
export function fileInPng(bytes: Uint8Array): Uint8Array | undefined {
  const chunks = readTextChunks(bytes);
  const chunk = KEYWORDS.map((keyword) => chunks.get(keyword)).find(Boolean);
  if (!chunk) return undefined;
  const text = unpack(chunk);
  return text[0] === '{'.charCodeAt(0) ? text : fromBase64(text);
}

function readTextChunks(bytes: Uint8Array): Map<string, TextChunk> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const ascii = (start: number, end: number) => String.fromCharCode(...bytes.subarray(start, end));
  const chunks = new Map<string, TextChunk>();
  for (let at = SIGNATURE.length; at + 12 <= bytes.length; at += 12 + view.getUint32(at)) {
    const type = ascii(at + 4, at + 8);
    if (type === 'IEND') return chunks;
    if (!TEXT_CHUNKS.includes(type)) continue;
    const data = bytes.subarray(at + 8, at + 8 + view.getUint32(at));
    const keywordLength = data.subarray(0, LONGEST_KEYWORD + 1).indexOf(0);
    const keyword = ascii(at + 8, at + 8 + keywordLength).toLowerCase();
    if (KEYWORDS.includes(keyword) && !chunks.has(keyword))
      chunks.set(keyword, { type, body: data.subarray(keywordLength + 1) });
  }
  throw new Refusal('unreadable', 'The PNG picture is damaged or cut off.');
}

function unpack({ type, body }: TextChunk): Uint8Array {
  if (type === 'tEXt') return body;
  if (type === 'zTXt') return inflate(body.subarray(1), 'wrapped');
  // After the two bytes on compression come a language and a translated keyword, each closed by a zero.
  const text = body.subarray(body.indexOf(0, body.indexOf(0, 2) + 1) + 1);
  return body[0] === 1 ? inflate(text, 'wrapped') : text;
}

function fromBase64(text: Uint8Array): Uint8Array {
  let binary: string;
  try {
    binary = atob(new TextDecoder().decode(text).replaceAll('-', '+').replaceAll('_', '/'));
  } catch {
    throw new Refusal('unreadable', 'The card inside the PNG picture is damaged: it is not base64.');
  }
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
