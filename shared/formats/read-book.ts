import { tooManyBytes } from '../errors/limit-refusals';
import { LIMITS } from '../errors/limits';
import { loadOnDemand } from '../errors/load-on-demand';
import { msg, type Translatable } from '../errors/message';
import { Refusal } from '../errors/refusal';
import { decodeText } from '../text/decode-text';
import type { Contents } from './containers/archive';
import { unpack } from './containers/unpack';
import { findCsvLayout, readCsv } from './csv/read-csv';
import type { DetectedBook, ImportFormat } from './format';
import { ImportWarnings, type Warn } from './import-warnings';
import { detectFormat } from './json/detect-format';
import { findJson, parseJson } from './json/parse-json';
import { holdsBook } from './notes/holds-book';
import { isNoteName } from './notes/note-name';
import { withFiringCheck } from './report/cannot-fire';
import { type BothReadings, readBothWays } from './report/read-both-ways';

export interface ImportedBook extends BothReadings {
  readonly format: ImportFormat;
  /** One sentence for each kind of thing that was changed or is not applied. */
  readonly warnings: Translatable[];
  /** Whether no entry has a key or another way to activate. */
  readonly cannotFire: boolean;
}

/**
 * Reads a lorebook in any known format, or throws a `Refusal` that names the cause.
 * The format is detected from the content. `filename` names a book that has no name of its own, and marks a note.
 */
export async function readBook(bytes: Uint8Array, filename: string): Promise<ImportedBook> {
  if (bytes.length > LIMITS.fileBytes) throw tooManyBytes(msg`The file`);
  const warnings = new ImportWarnings();
  const contents = await unpack(bytes, warnings.warn);
  return finishBook(await detectBook(contents, filename, warnings.warn), filename, warnings);
}

/** Reads a JSON or CSV file that is not inside a picture or an archive. For a user's file, call `readBook`. */
export function parseBook(bytes: Uint8Array, filename: string): ImportedBook {
  const warnings = new ImportWarnings();
  return finishBook(readCsvOrJson(readText(bytes, warnings.warn), warnings.warn), filename, warnings);
}

const loadWorkbookReader = () => loadOnDemand(import('./xlsx/read-workbook'));
const loadNoteReader = () => loadOnDemand(import('./notes/read-notes'));

async function detectBook(contents: Contents, filename: string, warn: Warn): Promise<DetectedBook> {
  if (contents.kind === 'workbook') return (await loadWorkbookReader()).readWorkbook(contents.zip, warn);
  if (contents.kind === 'notes') return (await loadNoteReader()).readZippedNotes(contents.zip, contents.paths, warn);
  const text = readText(contents.bytes, warn);
  if (isNoteName(filename) && !holdsBook(text)) return (await loadNoteReader()).readOneNote(text, filename);
  return readCsvOrJson(text, warn);
}

function finishBook(detected: DetectedBook, filename: string, warnings: ImportWarnings): ImportedBook {
  const { book, ...readings } = readBothWays(detected, warnings);
  if (book.entries.length === 0) warnings.warn(msg`The book has no entries`);
  const name = book.name.trim() ? book.name : nameFromFile(filename);
  if (name.length > LIMITS.nameLength) warnings.warn(msg`The book's name was cut to ${LIMITS.nameLength} characters`);
  return {
    book: { ...book, name: name.slice(0, LIMITS.nameLength) },
    ...readings,
    format: detected.format.id,
    ...withFiringCheck(book, warnings.lines()),
  };
}

function readText(bytes: Uint8Array, warn: Warn): string {
  const { text, encoding, guessed } = decodeText(bytes);
  if (!/\S/.test(text)) throw new Refusal('unreadable', msg`The file is empty.`);
  if (guessed && encoding === 'utf-8') warn(msg`Some bytes of the file are not valid UTF-8, and now show as “\ufffd”`);
  else if (guessed)
    warn(msg`The file is not in UTF-8 and was read as ${encoding}. If letters look wrong, save it as UTF-8`);
  return text;
}

function readCsvOrJson(text: string, warn: Warn): DetectedBook {
  const layout = /^\s*[{[]\s*["{[\]}]/.test(text) ? undefined : findCsvLayout(text);
  if (layout) return readCsv(text, layout, warn);
  const start = findJson(text);
  if (start !== undefined) return detectFormat(parseJson(text, warn, start));
  throw new Refusal(
    'unreadable',
    msg`The file is not a lorebook: it is neither JSON nor a table whose first row names a “keys” and a “content” column. If it is a note, give it a name that ends in .md.`,
  );
}

function nameFromFile(filename: string): string {
  const name = filename.split(/[\\/]/).at(-1) ?? '';
  return name.replace(/(\.(roleforge|lorebook_v3))?\.[a-z]\w{1,9}$/i, '').trim() || 'Imported lorebook';
}
