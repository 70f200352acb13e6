import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { sniffType } from '../../formats/containers/sniff';
import { EncryptedZip, unzip } from '../../formats/containers/unzip';
import type { ExtractedText, ReadingChoices } from '../reading';
import { docxMarkdown, isDocx } from './docx';
import { epubMarkdown, isEpub } from './epub';
import { fileTypeOf } from './file-type';
import { type PdfReader, readPdfDocument } from './pdf';
import { readTextFile } from './plain-text';
import { unreadable } from './unreadable';

/** A compound file is either an old Office document or a DOCX that has a password. */
function compoundFileRefusal(bytes: Uint8Array): Refusal {
  return new TextDecoder('utf-16le').decode(bytes).includes('EncryptedPackage')
    ? unreadable('encrypted', msg`The document is encrypted. Save a copy without its password and upload that.`)
    : unreadable('binary', msg`The file is in an old binary Office format. Save it as DOCX.`);
}

async function zippedText(bytes: Uint8Array): Promise<string> {
  const zip = await unzip(bytes);
  if (isDocx(zip)) return docxMarkdown(zip);
  if (isEpub(zip)) return epubMarkdown(zip);
  throw unreadable(
    'binary',
    msg`The file is neither DOCX nor EPUB. Unpack a ZIP archive first, and save a spreadsheet or slides as PDF.`,
  );
}

/** Gives the ZIP reader's refusals the codes that the fragment routes document. */
function withFragmentCode(error: unknown): unknown {
  if (!(error instanceof Refusal) || error.code !== 'unreadable') return error;
  return unreadable(error instanceof EncryptedZip ? 'encrypted' : 'cutOff', error.translatable);
}

/** The text of an uploaded document as Markdown. The file's type is detected from its content. */
export async function extractText(
  bytes: Uint8Array,
  filename: string,
  readPdf: PdfReader,
  choices: ReadingChoices = {},
): Promise<ExtractedText> {
  if (bytes.length === 0) throw unreadable('empty', msg`The file is empty.`);
  const { kind } = fileTypeOf(bytes);
  if (kind !== 'document') {
    const needs =
      kind === 'image'
        ? msg`The file is an image, and needs a description.`
        : msg`The file is a recording, and needs a transcript.`;
    throw unreadable('needsText', msg`${needs} Add it in the side panel, or send that text with it.`);
  }
  const type = sniffType(bytes);
  if (type === 'application/pdf') return readPdfDocument(bytes, readPdf, choices.captions);
  if (type === 'application/x-cfb') throw compoundFileRefusal(bytes);
  if (type !== 'application/zip') return readTextFile(bytes, filename, choices.encoding);
  try {
    return { text: await zippedText(bytes) };
  } catch (error) {
    throw withFragmentCode(error);
  }
}
