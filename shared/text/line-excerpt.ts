const LENGTH = 160;
const LEAD = 40;

/** A line's worth of `text`, starting a little before `at`. */
export function excerpt(text: string, at = 0): string {
  const start = Math.max(0, at - LEAD);
  const end = start + LENGTH;
  // A cut may fall inside a surrogate pair.
  const piece = text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, '');
  return `${start > 0 ? '…' : ''}${piece.replace(/\s+/g, ' ').trim()}${end < text.length ? '…' : ''}`;
}
