import { msg } from '../errors/message';
import { unreadable } from './extract/unreadable';

/** An uploaded file and its description or transcript. They are sent as one body, so that neither is stored alone. */
export interface FileWithText {
  readonly text: string;
  readonly original: Uint8Array;
}

const HEADER_BYTES = 4;

/** The text's length in bytes (32 bits, big-endian), the text in UTF-8, and then the file. */
export function packFileWithText({ text, original }: FileWithText): Uint8Array {
  const encoded = new TextEncoder().encode(text);
  const bytes = new Uint8Array(HEADER_BYTES + encoded.length + original.length);
  new DataView(bytes.buffer).setUint32(0, encoded.length);
  bytes.set(encoded, HEADER_BYTES);
  bytes.set(original, HEADER_BYTES + encoded.length);
  return bytes;
}

export function unpackFileWithText(bytes: Uint8Array): FileWithText {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const textEnd = bytes.length < HEADER_BYTES ? bytes.length : HEADER_BYTES + header.getUint32(0);
  if (textEnd >= bytes.length) throw unreadable('cutOff', msg`The upload is cut off: no file follows its text.`);
  return { text: new TextDecoder().decode(bytes.subarray(HEADER_BYTES, textEnd)), original: bytes.subarray(textEnd) };
}
