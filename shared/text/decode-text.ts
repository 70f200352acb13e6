// Node 20's own TextDecoder reads the quotes and dashes of Windows-1252 as control characters, and lacks parts of the
// Korean and Chinese encodings. This one follows the Encoding Standard, and is the browser's own in a browser.
import { TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { strFromU8 } from 'fflate';
import { chardet } from 'jschardet';
import { Refusal } from '../errors/refusal';

export interface DecodedText {
  /** Without its byte order mark. Line ends are as in the file. */
  readonly text: string;
  /** Its label in the Encoding Standard, such as `utf-8` or `windows-1252`. */
  readonly encoding: string;
  /** True for a legacy encoding and for UTF-8 with invalid bytes: the user should check the result. */
  readonly guessed: boolean;
}

export class BinaryData extends Refusal {
  constructor() {
    super('unreadable', 'The file holds binary data, not text.');
  }
}

const SAMPLE_BYTES = 16_384;
const CONTEXT_BYTES = 48;

/** Encodings by jschardet's names. */
const COMMON = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-32', 'cp1252'];
const UTF16_WITHOUT_BOM = ['utf-16-le', 'utf-16-be'];
const REGIONAL = [
  ...['cp1250', 'cp1251', 'cp1253', 'cp1254', 'cp1255', 'cp1256', 'koi8-r', 'iso8859-2', 'iso8859-5', 'iso8859-7'],
  ...['cp932', 'euc_jis_2004', 'cp949', 'gb18030', 'big5hkscs'],
];

/** The Encoding Standard's labels, where they differ from jschardet's names. */
const LABELS: Readonly<Record<string, string>> = {
  'utf-8-sig': 'utf-8',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp932: 'shift_jis',
  euc_jis_2004: 'euc-jp',
  cp949: 'euc-kr',
  big5hkscs: 'big5',
};

/** Reads a text file in whichever encoding it was saved, and refuses one that is not text. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const name = detectEncoding(bytes);
  if (name === 'utf-32') throw new Refusal('unreadable', 'The file is in UTF-32. Save it as UTF-8.');
  const decoder = new TextDecoder(name === 'utf-16' && bytes[0] === 0xfe ? 'utf-16be' : (LABELS[name] ?? name));
  const { encoding } = decoder;
  const text = decoder.decode(bytes).replace(/^\ufeff+/, '');
  if (isBinary(text.slice(0, SAMPLE_BYTES))) throw new BinaryData();
  return { text, encoding, guessed: encoding === 'utf-8' ? !isValidUtf8(bytes) : !encoding.startsWith('utf-') };
}

function detectEncoding(bytes: Uint8Array): string {
  const sample = sampleBeyondAscii(bytes);
  const asUtf8 = new TextDecoder().decode(sample);
  const invalid = countMatches(asUtf8, /\ufffd/g);
  // jschardet takes UTF-8 with one invalid byte for a legacy encoding, which would garble every other accent in it.
  if (sample.length === 0 || countMatches(asUtf8, /[\u0080-\ufffc]/g) > 2 * invalid) return 'utf-8';
  const { encoding } = chardet.detect(sample, {
    includeEncodings: candidatesFor(sample),
    compatNames: false,
    maxBytes: SAMPLE_BYTES - 1,
  });
  // jschardet gives no answer for a short text with one stray control character.
  return encoding ?? (invalid === 0 ? 'utf-8' : 'cp1252');
}

/** Leaves out the encodings that jschardet picks on too little evidence. */
function candidatesFor(sample: Uint8Array): string[] {
  const raw = strFromU8(sample, true);
  // On a few accents it takes Western text for a regional one, and "naïve" becomes "naďve".
  const mayBeRegional = countMatches(raw, /[\x80-\xff]/g) >= 6;
  // On a few zeros it takes any file for UTF-16. In real UTF-16, a space has a zero beside it.
  const mayBeUtf16 = countMatches(raw, /[\n -~]\0|\0[\n -~]/g) > countMatches(raw, /(?<!\0) (?!\0)/g) / 2;
  return [...COMMON, ...(mayBeUtf16 ? UTF16_WITHOUT_BOM : []), ...(mayBeRegional ? REGIONAL : [])];
}

/**
 * The bytes around those that are not plain ASCII. Given a whole lorebook, jschardet judges by its English field
 * names and reads Russian or Polish entries as Western, and it never sees an accent that comes late in a long file.
 */
function sampleBeyondAscii(bytes: Uint8Array): Uint8Array {
  const sample: number[] = [];
  let copiedTo = 0;
  for (let at = 0; at < bytes.length && sample.length < SAMPLE_BYTES; at++) {
    const byte = bytes[at] ?? 0;
    if (byte > 0x08 && byte < 0x80) continue;
    const end = Math.min(at + CONTEXT_BYTES, bytes.length);
    sample.push(...bytes.subarray(Math.max(copiedTo, at - CONTEXT_BYTES), end));
    copiedTo = end;
  }
  // jschardet does not look for UTF-16 in under 10 bytes, so a file of a few letters is repeated.
  return Uint8Array.from(sample.length < 10 && sample.includes(0) ? Array(5).fill(sample).flat() : sample);
}

/** A few control characters are allowed, because text copied out of a PDF or a terminal often has some. */
function isBinary(text: string): boolean {
  return countMatches(text, /[^\P{Cc}\s]/gu) > Math.max(1, text.length / 20);
}

function isValidUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

function countMatches(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
