import { readRows } from '../csv/rows';
import { bare, repeatedName } from './lines';
import { type Field, fieldNamed, fromFields, type Listing, passedOver } from './listed-entry';

/** The cells of a Markdown table. Unlike a spreadsheet's, they are not quoted. */
function markdownRows(lines: readonly string[]): string[][] {
  return lines
    .filter((line) => !/^[\s|:-]+$/.test(line))
    .map((line) =>
      line
        .trim()
        .replace(/^\||(?<!\\)\|$/g, '')
        .split(/(?<!\\)\|/),
    )
    .map((cells) => cells.map((cell) => cell.replaceAll('\\|', '|').replace(/<br\s*\/?>/gi, '\n')));
}

const isMarkdownRow = (line: string): boolean => /^\s*\|.*\|/.test(line);
const linesOf = (text: string): string[] =>
  text.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('```'));
const knownColumns = (cells: readonly string[]): number => cells.filter((cell) => fieldNamed(bare(cell))).length;

/** How many lines may stand above a table's column names. */
const MAX_LINES_ABOVE = 10;

const namesColumns = (line: string): boolean =>
  !/[:|]/.test(line) && ['\t', ',', ';'].some((delimiter) => knownColumns(line.split(delimiter)) > 1);

/** Separates a table from its code fence, and from a title or notes above its column names. */
function splitTable(pasted: string): { text: string; above: string[] } {
  const all = pasted.split('\n');
  const fence = all.findIndex((line) => line.trim());
  const lines = all[fence]?.startsWith('```') ? all.slice(fence + 1).filter((line) => line.trim() !== '```') : all;
  const start = Math.max(0, lines.slice(0, MAX_LINES_ABOVE + 1).findIndex(namesColumns));
  return { text: lines.slice(start).join('\n'), above: linesOf(lines.slice(0, start).join('\n')) };
}

/** What separates the cells, if the text is a table: one from a spreadsheet, from Markdown, or with named columns. */
export function tableDelimiter(pasted: string): string | undefined {
  const lines = linesOf(splitTable(pasted).text);
  const [first = ''] = lines;
  if (lines.filter(isMarkdownRow).length * 2 >= Math.max(1, lines.length)) return '|';
  // Word puts a tab after a bullet or a number, too.
  if (/[^\t]\t/.test(first.trimStart().replace(/^(?:[^\p{L}\p{N}]|\d+[.)])\t/u, ''))) return '\t';
  return [',', ';'].find((delimiter) => knownColumns(first.split(delimiter)) > 1);
}

/** Without column names: a name and a text, with keys between them if there are three columns or more. */
function usualColumns(width: number): Field[] {
  return width > 2 ? ['title', 'keys', 'content'] : ['title', 'content'];
}

/** Each row is an entry. A column that names no field is added to the text, under its name. */
export function readTable(pasted: string): Listing {
  const { text, above } = splitTable(pasted);
  const delimiter = tableDelimiter(text) ?? ',';
  const lines = linesOf(text);
  const cellRows =
    delimiter === '|'
      ? markdownRows(lines.filter(isMarkdownRow))
      : Array.from(readRows(text, delimiter), ({ cells }) => cells);
  const rows = cellRows.map((cells) => cells.map((cell) => cell.trim())).filter((cells) => cells.some(Boolean));
  const [first = []] = rows;
  const hasHeader = knownColumns(first) > 0 || lines.some((line) => isMarkdownRow(line) && /^[\s|:-]+$/.test(line));
  const header = hasHeader ? first.map(repeatedName) : [];
  const columns: (Field | undefined)[] = hasHeader ? header.map(fieldNamed) : usualColumns(first.length);
  if (!columns.includes('title') && !columns[0]) columns[0] = 'title';
  if (!columns.includes('content') && columns.length === 2 && !columns[1]) columns[1] = 'content';

  const entries = rows.slice(Number(hasHeader)).map((cells) => {
    const fields: Partial<Record<Field, string>> = {};
    const others: string[] = [];
    for (const [at, cell] of cells.entries()) {
      const field = columns[at];
      if (field && !(field in fields)) fields[field] = cell;
      else if (cell) others.push(header[at] ? `${header[at]}: ${cell}` : cell);
    }
    return fromFields({ ...fields, content: [fields.content, ...others].join('\n') });
  });
  const outside = delimiter === '|' ? lines.filter((line) => !isMarkdownRow(line)) : [];
  return { entries, notes: [...above, ...outside].map(passedOver) };
}
