/** One spelling of a text, whichever program saved it, so that it is cut into the same chunks. */
export function tidyText(text: string): string {
  return text
    .replace(/\r\n?|[\v\u0085\u2028]/g, '\n')
    .replace(/[\f\u2029]/g, '\n\n')
    .replace(/[^\P{Cc}\n\t]|[\ufeff\u00ad\u200b]/gu, '')
    .replace(/\p{Cs}/gu, '\ufffd')
    .replace(/(?<![^\S\n])[^\S\n]+\n/g, '\n')
    .replace(/\n{3,}/g, '\n\n')
    .normalize('NFC')
    .trim();
}
