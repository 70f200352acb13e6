import type { BookContent } from '../lore/book';
import { writeCsv } from './csv/write-csv';
import type { Download } from './download';
import type { ExportFormat } from './format';
import { isLarge } from './mapping/compact-export';
import { writeLorebookV3 } from './programs/character-book';
import { writeRoleForge } from './programs/roleforge';
import { writeWorldInfo } from './programs/sillytavern';

interface Writer {
  readonly ending: string;
  readonly contentType: string;
  readonly write: (book: BookContent) => string;
}

function json(ending: string, toDocument: (book: BookContent) => unknown): Writer {
  const write = (book: BookContent) => JSON.stringify(toDocument(book), null, isLarge(book) ? 0 : 2);
  return { ending, contentType: 'application/json; charset=utf-8', write };
}

const WRITERS: Readonly<Record<ExportFormat, Writer>> = {
  // SillyTavern names a book after its file, so this ending must be the plain one.
  sillytavern: json('.json', writeWorldInfo),
  roleforge: json('.roleforge.json', writeRoleForge),
  lorebook_v3: json('.lorebook_v3.json', writeLorebookV3),
  csv: { ending: '.csv', contentType: 'text/csv; charset=utf-8', write: writeCsv },
};

/** The file's name is the book's, and may hold anything: whoever saves it makes it safe. */
export function writeBook(book: BookContent, format: ExportFormat): Download {
  const { ending, contentType, write } = WRITERS[format];
  return { filename: book.name + ending, contentType, bytes: new TextEncoder().encode(write(book)) };
}
