import { Refusal } from '../../errors/refusal';
import { BinaryData, decodeText } from '../../text/decode-text';
import { latin1 } from './file-type';
import { htmlText, isHtml } from './html';
import { markdownText } from './markdown';
import { unreadable } from './unreadable';

/** A page's own word on its encoding beats a guess. Western ones are left to `decodeText`, which has them right. */
function inDeclaredEncoding(bytes: Uint8Array): string | undefined {
  const label = latin1(bytes.subarray(0, 2048)).match(/<meta[^>]{0,200}charset=["']?([\w-]+)/i)?.[1];
  try {
    const decoder = new TextDecoder(label, { fatal: true });
    return /^(?:utf-|windows-1252)/.test(decoder.encoding) ? undefined : decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

function decoded(bytes: Uint8Array): string {
  try {
    const { text, guessed } = decodeText(bytes);
    return (guessed && inDeclaredEncoding(bytes)) || text;
  } catch (error) {
    if (!(error instanceof BinaryData)) throw error;
    throw unreadable('binary', `${error.message} Upload text, Markdown, HTML, PDF, DOCX or EPUB.`);
  }
}

/** Plain text, Markdown or HTML. */
export function textOfTextFile(bytes: Uint8Array, filename: string): string {
  const text = decoded(bytes).replace(/\r\n?/g, '\n');
  if (text.startsWith('{\\rtf')) throw new Refusal('unreadable', 'The file is RTF. Save it as DOCX or plain text.');
  return isHtml(text, filename) ? htmlText(text) : markdownText(text);
}
