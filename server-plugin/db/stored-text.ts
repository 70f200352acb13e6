// JavaScript strings can hold what the drivers lose: a NUL ends the text, half a surrogate pair is not UTF-8,
// and a leading byte order mark is dropped on reading. Those are stored as a marker and four hex digits.
// The marker is a Unicode noncharacter, so ordinary text is stored just as it is.
const MARKER = '\ufdd0';
const FRAGILE = /[\0\ufdd0]|^\ufeff|[\ud800-\udbff](?![\udc00-\udfff])|(?<![\ud800-\udbff])[\udc00-\udfff]/g;
const ESCAPED = /\ufdd0([0-9a-f]{4})/g;

export function toStoredText(text: string): string {
  return text.replace(FRAGILE, (unit) => MARKER + unit.charCodeAt(0).toString(16).padStart(4, '0'));
}

export function fromStoredText(stored: string): string {
  if (!stored.includes(MARKER)) return stored;
  return stored.replace(ESCAPED, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** For stored text that was selected as a BLOB. */
export function fromStoredBytes({ buffer, byteOffset, byteLength }: Uint8Array): Buffer {
  const bytes = Buffer.from(buffer, byteOffset, byteLength);
  return bytes.includes(MARKER) ? Buffer.from(fromStoredText(bytes.toString())) : bytes;
}
