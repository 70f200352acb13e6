import { analyse } from 'chardet';
import { Refusal } from '../errors/refusal';
import { startsWithBytes } from './starts-with-bytes';

export interface DecodedText {
  /** Without its byte order mark. Line ends are as in the file. */
  readonly text: string;
  /** Its label in the Encoding Standard, such as `utf-8` or `windows-1252`. */
  readonly encoding: string;
  /** Whether the encoding was guessed from the look of the text, so that the user should check the result. */
  readonly guessed: boolean;
}

export class BinaryData extends Refusal {
  constructor() {
    super('unreadable', 'The file holds binary data, not text.');
  }
}

const SAMPLE_BYTES = 16_384;
const WESTERN = 'windows-1252';
const WESTERN_80_TO_9F = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const OTHER_SCRIPTS = /^(shift_jis|euc-jp|euc-kr|gb18030|big5|koi8-r|windows-125[1356]|iso-8859-[5-8])$/;
const CENTRAL_AND_TURKISH = /^(windows-125[04]|iso-8859-[29])$/;

const BYTE_ORDER_MARKS = [
  { mark: [0xff, 0xfe, 0, 0], encoding: 'utf-32le' },
  { mark: [0, 0, 0xfe, 0xff], encoding: 'utf-32be' },
  { mark: [0xff, 0xfe], encoding: 'utf-16le' },
  { mark: [0xfe, 0xff], encoding: 'utf-16be' },
];

/** Reads a text file in whichever encoding it was saved, and refuses one that is not text. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const marked = BYTE_ORDER_MARKS.find(({ mark }) => startsWithBytes(bytes, mark))?.encoding;
  if (marked?.startsWith('utf-32')) throw new Refusal('unreadable', 'The file is in UTF-32. Save it as UTF-8.');
  const wide = marked ?? unmarkedUtf16(bytes);
  const decoded = wide ? decodeWide(bytes, wide) : decodeNarrow(bytes);
  return { ...decoded, text: decoded.text.replace(/^\ufeff+/, '') };
}

/** Spaces, digits and punctuation leave a zero in every other byte, whatever the script. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (isUtf8WithStrayZeros(sample)) return undefined;
  let little = 0;
  let big = 0;
  for (let at = 0; at + 1 < sample.length; at += 2) {
    if (sample[at + 1] === 0 && isPlainAscii(sample[at])) little++;
    if (sample[at] === 0 && isPlainAscii(sample[at + 1])) big++;
  }
  // A space with no zero beside it speaks for a narrow encoding, in which a zero is only a stray.
  const loneSpaces = sample.filter((byte, at) => byte === 0x20 && sample[at - 1] && sample[at + 1]).length;
  if (Math.max(little, big) <= Math.max(sample.length / 200, loneSpaces / 2)) return undefined;
  return little >= big ? 'utf-16le' : 'utf-16be';
}

/** Read as UTF-8, real UTF-16 is either half zeros or, in other scripts, full of control and broken characters. */
function isUtf8WithStrayZeros(sample: Uint8Array): boolean {
  const text = new TextDecoder().decode(sample, { stream: true }).replaceAll('\0', '');
  const zeros = sample.filter((byte) => byte === 0).length;
  return zeros < sample.length / 3 && !/[^\P{Cc}\r\n]|\ufffd/u.test(text.replace(/^\t+/gm, ''));
}

function isPlainAscii(byte = 0): boolean {
  return byte === 0x0a || (byte >= 0x20 && byte < 0x7f);
}

function decodeWide(bytes: Uint8Array, encoding: string): DecodedText {
  const text = new TextDecoder(encoding).decode(bytes);
  refuseBinary(text.slice(0, SAMPLE_BYTES), /[^\P{Cc}\s]|[\ufffd\p{Co}]/gu);
  return { text, encoding, guessed: false };
}

function decodeNarrow(bytes: Uint8Array): DecodedText {
  const text = new TextDecoder().decode(bytes);
  refuseBinary(text.slice(0, SAMPLE_BYTES), /[^\P{Cc}\s]/gu);
  if (!text.includes('\ufffd') || decodeStrictly(bytes, 'utf-8') !== undefined) {
    return { text, encoding: 'utf-8', guessed: false };
  }
  const sample = wordsBeyondAscii(bytes);
  if (isDamagedUtf8(sample)) return { text, encoding: 'utf-8', guessed: true };
  for (const encoding of likelyEncodings(sample)) {
    const legacy = decodeStrictly(bytes, encoding);
    if (legacy !== undefined) return { text: legacy, encoding, guessed: true };
  }
  return { text: decodeWestern(bytes), encoding: WESTERN, guessed: true };
}

/** A stray control character is let through: text copied out of a PDF or a terminal often has some. */
function refuseBinary(sample: string, signs: RegExp): void {
  const count = sample.match(signs)?.length ?? 0;
  if (count > Math.max(1, sample.length / 20)) throw new BinaryData();
}

function decodeStrictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** The stretches that tell encodings apart. The ASCII of JSON field names would drown them out. */
function wordsBeyondAscii(bytes: Uint8Array): Uint8Array {
  const reach = 12;
  const sample: number[] = [];
  let copied = 0;
  for (let at = 0; at < bytes.length && sample.length < SAMPLE_BYTES; at++) {
    if ((bytes[at] ?? 0) < 0x80) continue;
    const end = Math.min(at + reach, bytes.length);
    sample.push(...bytes.subarray(Math.max(copied, at - reach), end));
    copied = end;
  }
  return Uint8Array.from(sample);
}

function isDamagedUtf8(sample: Uint8Array): boolean {
  const text = new TextDecoder().decode(sample);
  const broken = text.match(/\ufffd/g)?.length ?? 0;
  const whole = text.match(/[\u0080-\ufffc]/g)?.length ?? 0;
  return whole > 2 * broken;
}

/** Western text has lone accents, and other scripts whole words of high bytes. The detector alone confuses them. */
function likelyEncodings(sample: Uint8Array): string[] {
  const isHigh = (at: number) => (sample[at] ?? 0) >= 0x80;
  const high = sample.filter((_, at) => isHigh(at)).length;
  const inRuns = sample.filter((_, at) => isHigh(at) && (isHigh(at - 2) || isHigh(at + 2))).length;
  const guesses = analyse(sample).map(({ name, confidence }) => ({ name: name.toLowerCase(), confidence }));
  if (high >= 6 && inRuns > high * 0.7)
    return guesses.map(({ name }) => name).filter((name) => OTHER_SCRIPTS.test(name));
  const [best] = guesses;
  return best && high >= 12 && best.confidence >= 20 && CENTRAL_AND_TURKISH.test(best.name) ? [best.name] : [];
}

/** Node 20's own decoder for this encoding gives control characters in place of curly quotes and dashes. */
function decodeWestern(bytes: Uint8Array): string {
  const units = new Uint16Array(bytes);
  units.forEach((unit, at) => {
    if (unit >= 0x80 && unit < 0xa0) units[at] = WESTERN_80_TO_9F.charCodeAt(unit - 0x80);
  });
  return new TextDecoder('utf-16le').decode(units);
}
