import { omit } from 'lodash-es';
import { msg, type Translatable } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { assembleBook } from '../assemble-book';
import { ImportWarnings } from '../import-warnings';
import { detectFormat } from '../json/detect-format';
import { findJson, parseJson } from '../json/parse-json';
import { readLines } from './lines';
import { type ListedEntry, type Listing, passedOver } from './listed-entry';
import { guessOutline, readFields, readHeadings, readLabelled, readNames } from './outline';
import { readTable, tableDelimiter } from './table';

/** The list is read again as the user types, in the page. More than this is a file to import. */
export const MAX_PASTED = { characters: 1_000_000, lines: 30_000, entries: 5000 };

const READERS = {
  labelled: (text) => readLabelled(readLines(text)),
  headings: (text) => readHeadings(readLines(text)),
  fields: (text) => readFields(readLines(text)),
  names: (text) => readNames(readLines(text)),
  table: readTable,
  json: readJson,
} satisfies Record<string, (text: string) => Listing>;
export type ListShape = keyof typeof READERS;

function readJson(text: string): Listing {
  const warnings = new ImportWarnings();
  const { book } = assembleBook(detectFormat(parseJson(text, warnings.warn, findJson(text))), warnings);
  if (book.entries.some(({ wakes }) => wakes)) {
    warnings.warn(
      msg`Lists of the entries that an entry may trigger are left out. Import the text as a file to keep them`,
    );
  }
  return { entries: book.entries.map((entry) => omit(entry, 'uid', 'displayIndex', 'wakes')), notes: warnings.lines() };
}

function guessShape(text: string): ListShape {
  if (/^(?:```json\b|[ \t]*(?:\[\s*\{(?!\{)|\{\s*"))/m.test(text.slice(0, 2000))) return 'json';
  return tableDelimiter(text) ? 'table' : guessOutline(readLines(text));
}

/** What a model says before and after a list that it was asked for. */
const OPENING =
  /^(?:(?:sure(?: thing)?|certainly|of course|okay)(?=[,.!—]| here| [–-])|here (?:is|are)|here['’]s|below (?:is|are))\b.*[:.!]$/i;
const CLOSING = /^(?:let me know|would you like|(?:do you )?want (?:me|more)|i hope|feel free)\b/i;

/** Separates those remarks, which would become a folder and the end of the last entry's text. */
function splitRemarks(lines: readonly string[]): { list: string; remarks: string[] } {
  const [first, last] = [lines.findIndex((line) => line.trim()), lines.findLastIndex((line) => line.trim())];
  const isRemark = (line: string, at: number) =>
    (at === first && OPENING.test(line.trim()) && !line.includes('\t')) || (at === last && CLOSING.test(line));
  return { list: lines.filter((line, at) => !isRemark(line, at)).join('\n'), remarks: lines.filter(isRemark) };
}

function tooLarge(limit: number, what: Translatable): Refusal {
  const message = msg`A pasted list may have up to ${limit.toLocaleString('en')} ${what}. Paste it in parts, or import it as a file.`;
  return new Refusal('too-large', message);
}

/** Reads a list that a user pasted as entries, in the given shape or else the one that it seems to have. */
export function readPastedList(pasted: string, given?: ListShape): Listing & { readonly shape: ListShape } {
  if (pasted.length > MAX_PASTED.characters) throw tooLarge(MAX_PASTED.characters, msg`characters`);
  const lines = pasted
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replaceAll('\u00a0', ' ')
    .replace(/^\ufeff/, '')
    .split('\n');
  if (lines.length > MAX_PASTED.lines) throw tooLarge(MAX_PASTED.lines, msg`lines`);
  const { list: text, remarks } = splitRemarks(lines);
  const shape = given ?? guessShape(text);
  const listing = READERS[shape](text);
  if (listing.entries.length > MAX_PASTED.entries) throw tooLarge(MAX_PASTED.entries, msg`entries`);
  return { entries: listing.entries, notes: [...remarks.map(passedOver), ...listing.notes], shape };
}

/** The entry with its title before its text, if the text does not name it. The model never sees a title. */
export function withNameInText(entry: ListedEntry): ListedEntry {
  const { title_memo: title, content } = entry;
  if (content === '' || content.toLowerCase().includes(title.toLowerCase())) return entry;
  return { ...entry, content: `${title}:${/^[-*•]\s/.test(content) ? '\n' : ' '}${content}` };
}
