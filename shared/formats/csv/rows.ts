import { Refusal } from '../../errors/refusal';

export interface Row {
  /** From 1, as a spreadsheet counts. */
  readonly number: number;
  readonly cells: readonly string[];
  /** False for a last row that no line end closes. */
  readonly isClosed: boolean;
}

/** As many as Excel holds. It can save a sheet with all of them, empty. */
const MOST_ROWS = 1_048_576;
const MOST_COLUMNS = 16_384;

/**
 * The rows of a table, one at a time, with every line end in a cell as `\n`. With `isSpaced`, spaces after a
 * delimiter belong to no cell. Papa Parse reads on past a fault and keeps a record of each, so that a large file of
 * stray quotes exhausts memory; this stops at the first.
 */
export function* readRows(text: string, delimiter: string, isSpaced = false): Generator<Row> {
  const opening = / *"/y;
  const bare = new RegExp(`[^${delimiter}\\r\\n]*`, 'y');
  let at = 0;
  for (let number = 1; at < text.length; number++) {
    if (number > MOST_ROWS) throw tooLarge(MOST_ROWS, 'rows');
    const cells: string[] = [];
    do {
      opening.lastIndex = at;
      const close = opening.test(text) ? closingQuote(text, opening.lastIndex, number) : undefined;
      bare.lastIndex = close === undefined ? at : close + 1;
      const unquoted = bare.exec(text)?.[0] ?? '';
      if (close !== undefined && unquoted.trim()) {
        throw new Refusal(
          'unreadable',
          `Row ${number} has a stray quotation mark. Inside a quoted cell, write it twice.`,
        );
      }
      if (close !== undefined)
        cells.push(text.slice(opening.lastIndex, close).split('""').join('"').replace(/\r\n?/g, '\n'));
      else cells.push(isSpaced ? unquoted.trim() : unquoted);
      if (cells.length > MOST_COLUMNS) throw tooLarge(MOST_COLUMNS, 'columns');
      at = bare.lastIndex + 1;
    } while (text[at - 1] === delimiter);
    if (text[at - 1] === '\r' && text[at] === '\n') at++;
    yield { number, cells, isClosed: at <= text.length };
  }
}

function closingQuote(text: string, start: number, row: number): number {
  let at = text.indexOf('"', start);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  if (at >= 0) return at;
  throw new Refusal('unreadable', `The file is cut off, or a quotation mark is not closed, in row ${row}.`);
}

function tooLarge(limit: number, what: string): Refusal {
  return new Refusal('too-large', `The table has more ${what} than the limit of ${limit.toLocaleString('en')}.`);
}
