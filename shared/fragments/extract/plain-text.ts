import { strFromU8 } from 'fflate';
import { Refusal } from '../../errors/refusal';
import { BinaryData, decodeText } from '../../text/decode-text';
import { htmlText, isHtml } from './html';
import { markdownText } from './markdown';
import { unreadable } from './unreadable';

/**
 * Decodes an HTML page by its `<meta charset>`, which is more reliable than a guess. A declared UTF or Windows-1252 is
 * ignored, because editors write those by default.
 */
function inDeclaredEncoding(bytes: Uint8Array): string | undefined {
  const label = strFromU8(bytes.subarray(0, 2048), true).match(/<meta[^>]{0,200}charset=["']?([\w-]+)/i)?.[1];
  try {
    const decoder = new TextDecoder(label, { fatal: true });
    return /^(?:utf-|windows-1252)/.test(decoder.encoding) ? undefined : decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

function decodeDocument(bytes: Uint8Array): string {
  try {
    const { text, guessed } = decodeText(bytes);
    return (guessed && inDeclaredEncoding(bytes)) || text;
  } catch (error) {
    if (!(error instanceof BinaryData)) throw error;
    throw unreadable('binary', `${error.message} Upload text, Markdown, HTML, PDF, DOCX or EPUB.`);
  }
}

/** Extracts the text of a plain text, Markdown or HTML file. */
export function textOfTextFile(bytes: Uint8Array, filename: string): string {
  const text = decodeDocument(bytes).replace(/\r\n?/g, '\n');
  if (text.startsWith('{\\rtf')) throw new Refusal('unreadable', 'The file is RTF. Save it as DOCX or plain text.');
  return isHtml(text, filename) ? htmlText(text) : markdownText(text);
}
