import { Refusal } from '../../errors/refusal';
import { EncryptedZip, isZip, unzip } from '../../formats/containers/unzip';
import { startsWithBytes } from '../../text/starts-with-bytes';
import { docxText, isDocx } from './docx';
import { epubText, isEpub } from './epub';
import { fileTypeOf, PDF } from './file-type';
import { type PdfReader, pdfText } from './pdf';
import { textOfTextFile } from './plain-text';
import { unreadable } from './unreadable';

/** Word's older format, which is also the wrapping of a DOCX that has a password. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];

function compoundFileRefusal(bytes: Uint8Array): Refusal {
  return new TextDecoder('utf-16le').decode(bytes).includes('EncryptedPackage')
    ? unreadable('encrypted', 'The document is encrypted. Save a copy without its password and upload that.')
    : unreadable('binary', 'The file is in an old binary Office format. Save it as DOCX.');
}

function zippedText(bytes: Uint8Array): string {
  const zip = unzip(bytes);
  if (isDocx(zip)) return docxText(zip);
  if (isEpub(zip)) return epubText(zip);
  throw unreadable(
    'binary',
    'The file is a ZIP archive, but neither DOCX nor EPUB. Unpack it, or save it as one of those.',
  );
}

/** Gives the archive reader's refusals the codes that the other formats use. */
function withCause(error: unknown): unknown {
  if (!(error instanceof Refusal) || error.code !== 'unreadable') return error;
  return unreadable(error instanceof EncryptedZip ? 'encrypted' : 'cutOff', error.message);
}

/** The text of an uploaded document, whose type is told from its content. */
export async function extractText(bytes: Uint8Array, filename: string, readPdf: PdfReader): Promise<string> {
  if (bytes.length === 0) throw unreadable('empty', 'The file is empty.');
  const { kind, contentType } = fileTypeOf(bytes);
  if (kind !== 'document') {
    const needs = kind === 'image' ? 'an image, and needs a description' : 'a recording, and needs a transcript';
    throw unreadable('needsText', `The file is ${needs}. Add it in the Fragments panel, or send that text with it.`);
  }
  if (contentType === PDF) return pdfText(bytes, readPdf);
  if (startsWithBytes(bytes, COMPOUND_FILE)) throw compoundFileRefusal(bytes);
  if (!isZip(bytes)) return textOfTextFile(bytes, filename);
  try {
    return zippedText(bytes);
  } catch (error) {
    throw withCause(error);
  }
}
