// JavaScript strings can hold what SQLite libraries lose: a NUL ends the text, half a surrogate pair is not UTF-8,
// and a leading byte order mark is dropped on reading. Those are stored as a marker and four hex digits.
// The marker is a Unicode noncharacter, so ordinary text is stored just as it is.
const MARKER = '\ufdd0';
const NEEDS_ESCAPE = /[\0\ufdd0]|^\ufeff|[\ud800-\udbff](?![\udc00-\udfff])|(?<![\ud800-\udbff])[\udc00-\udfff]/g;
/** A plain class of characters, which rules nearly every text out far sooner. */
const MAY_NEED_ESCAPE = /[\0\ufdd0\ufeff\ud800-\udfff]/;
const ESCAPED = /\ufdd0([0-9a-f]{4})/g;

export function toStoredText(text: string): string {
  if (!MAY_NEED_ESCAPE.test(text)) return text;
  return text.replace(NEEDS_ESCAPE, (unit) => MARKER + unit.charCodeAt(0).toString(16).padStart(4, '0'));
}

export function fromStoredText(stored: string): string {
  if (!stored.includes(MARKER)) return stored;
  return stored.replace(ESCAPED, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** Whether UTF-8 bytes contain the marker, which is EF B7 90 there. */
function containsMarker(bytes: Uint8Array): boolean {
  for (let at = bytes.indexOf(0xef); at >= 0; at = bytes.indexOf(0xef, at + 1)) {
    if (bytes[at + 1] === 0xb7 && bytes[at + 2] === 0x90) return true;
  }
  return false;
}

/** As `fromStoredText`, for text that was selected as a BLOB. It decodes the bytes only if they hold an escape. */
export function fromStoredBytes(bytes: Uint8Array): Uint8Array {
  return containsMarker(bytes) ? new TextEncoder().encode(fromStoredText(new TextDecoder().decode(bytes))) : bytes;
}
