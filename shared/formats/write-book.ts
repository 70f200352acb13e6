import type { Download } from '../contract/route';
import type { BookContent } from '../lore/book';
import { writeLorebookV3 } from './character-book';
import { writeTable } from './csv-export';
import type { ExportFormat } from './format';
import { isLarge } from './lean';
import { writeRoleForge } from './roleforge';
import { writeWorldInfo } from './sillytavern';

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
  csv: { ending: '.csv', contentType: 'text/csv; charset=utf-8', write: writeTable },
};

export function writeBook(book: BookContent, format: ExportFormat): Download {
  const { ending, contentType, write } = WRITERS[format];
  return { filename: fileStem(book.name) + ending, contentType, bytes: new TextEncoder().encode(write(book)) };
}

/** A name that every system takes as a file's: no path, no device, and within 255 bytes with its ending. */
function fileStem(name: string): string {
  const safe = name.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}<>:"/\\|?*\s]+/gu, ' ').replace(/^[. ]+/, '');
  const stem = [...safe]
    .slice(0, 58)
    .join('')
    .replace(/[. ]+$/, '');
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(stem) ? `_${stem}` : stem || 'lorebook';
}
