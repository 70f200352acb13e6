/** 32-bit FNV-1a. Its values are stored, so it must not change. */
export function checksumOf(text: string): number {
  let checksum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) checksum = Math.imul(checksum ^ text.charCodeAt(at), 0x01000193) >>> 0;
  return checksum;
}
