// A file of another program can be read in two ways: as that program does, or as SillyTavern's own import does.
import { difference, isEqual, omit, pick } from 'lodash-es';
import type { BookContent } from '../lore/book';
import { type Entry, entryTitle } from '../lore/entry';
import type { EntrySource } from './assemble-book';
import type { ImportFormat, Reading } from './format';
import type { ImportedBook } from './read-book';
import { withFiringCheck } from './report/cannot-fire';
import { fieldsReadDifferently } from './report/differences';

export function inReading(file: ImportedBook, reading: Reading): ImportedBook {
  if (reading === 'home' || !file.asSillyTavern) return file;
  const { book, sourceOf, warnings } = file.asSillyTavern;
  const report = warnings && withFiringCheck(book, warnings);
  return { ...file, book: { ...book, name: file.book.name }, sourceOf, ...report };
}

const countAtHome = (entries: readonly Entry[]) =>
  entries.filter(({ behavesAs }) => behavesAs !== 'sillytavern').length;

const unreadPaths = ({ foreign, extensions }: Entry) => [
  ...Object.keys(foreign),
  ...Object.keys(extensions).map((name) => `extensions.${name}`),
];

/** Formats whose entries behave as in V3 only to carry a decorator, so a book with none shows nothing by its behaviour. */
const V3_ONLY_FOR_DECORATORS: readonly ImportFormat[] = ['novelai', 'marinara', 'rolecall', 'koboldai'];

/**
 * The reading of `file` that a stored book follows. A book does not record it, so the first of these signs that the file
 * has decides: its entries' `behavesAs`, the fields that only SillyTavern leaves unread, or a default of the program.
 */
export function readingOf({ entries: stored }: BookContent, file: ImportedBook): Reading {
  if (!file.asSillyTavern || stored.length === 0) return 'home';
  const [home, host] = [file.book.entries, file.asSillyTavern.book.entries];
  const expected = Math.min(countAtHome(home), stored.length);
  const showsBehaviour =
    !V3_ONLY_FOR_DECORATORS.includes(file.format) || stored.some(({ content }) => content.startsWith('@@'));
  if (expected > 0 && showsBehaviour) return countAtHome(stored) * 2 > expected ? 'home' : 'sillytavern';
  const ignored = new Set(
    host.flatMap((entry, index) => difference(unreadPaths(entry), unreadPaths(home[index] ?? entry))),
  );
  const followsHost =
    ignored.size > 0
      ? stored.some((entry) => unreadPaths(entry).some((path) => ignored.has(path)))
      : lacksProgramDefault(stored, home, host);
  return followsHost ? 'sillytavern' : 'home';
}

/** Whether a value that the program gives all its entries, such as Backyard AI's scan depth, is mostly SillyTavern's. */
function lacksProgramDefault(stored: readonly Entry[], home: readonly Entry[], host: readonly Entry[]): boolean {
  const [atHome, asHost] = [home[0], host[0]];
  if (!atHome || !asHost) return false;
  return fieldsReadDifferently(atHome, asHost).some(
    (field) =>
      field !== 'behavesAs' &&
      home.every((entry) => isEqual(entry[field], atHome[field])) &&
      stored.filter((entry) => isEqual(entry[field], asHost[field])).length * 2 > stored.length,
  );
}

/** Earlier releases read these as they were written, even where SillyTavern misreads them. */
const READ_AS_WRITTEN = ['enabled', 'constant', 'insertion_position'] as const;

/** SillyTavern's reading of a file as `book` has it: with each of `READ_AS_WRITTEN` that most of its entries have so. */
export function inHostReadingOf(book: BookContent, file: ImportedBook): ImportedBook {
  const host = inReading(file, 'sillytavern');
  const homeAt = (index: number) => file.book.entries[index] as Entry;
  const storedByTitle = new Map(book.entries.map((entry) => [entryTitle(entry), entry]));
  const fields = READ_AS_WRITTEN.filter((field) => {
    const differing = host.book.entries.flatMap((entry, index) => {
      const stored = storedByTitle.get(entryTitle(entry));
      return stored && entry[field] !== homeAt(index)[field] ? [stored[field] === homeAt(index)[field]] : [];
    });
    return differing.filter(Boolean).length * 2 > differing.length;
  });
  if (fields.length === 0) return host;
  const entries = host.book.entries.map((entry, index) => ({ ...entry, ...pick(homeAt(index), fields) }));
  const sourceOf = (index: number): EntrySource => ({
    ...host.sourceOf(index),
    statedFields: (current) => ({
      ...omit(host.sourceOf(index).statedFields(current), fields),
      ...pick(file.sourceOf(index).statedFields(current), fields),
    }),
  });
  return { ...host, book: { ...host.book, entries }, sourceOf };
}
