import { difference, isEqual, isEqualWith, omit, pick } from 'lodash-es';
import type { BookContent } from '../lore/book';
import { type Entry, type EntryFields, newEntry } from '../lore/entry';
import { renumberWakes } from '../lore/wakes';
import type { ImportFormat } from './format';
import { rewriteForHost } from './mapping/entries-for-host';
import { pairEntries } from './pair-entries';
import type { ImportedBook } from './read-book';
import { fieldsReadDifferently } from './report/differences';

interface EntryPair {
  readonly current: Entry;
  /** The file's entry, with defaults for what the file lacks. */
  readonly incoming: Entry;
  /** `current` with what the file changes. */
  readonly updated: Entry;
  /** The fields that the file changes. `displayIndex` may change too, and is not listed. */
  readonly fields: readonly (keyof EntryFields)[];
}

/** The entries of a book, paired with those of a newer version of it. */
export interface Pairing {
  /** Added entries have the file's uids, which may be in use in the current book. */
  readonly added: readonly Entry[];
  readonly changed: readonly EntryPair[];
  readonly unchanged: readonly EntryPair[];
  readonly removed: readonly Entry[];
}

/** `uid` and `displayIndex` are not compared, because inserting one entry shifts them for all entries after it. */
const COMPARED_FIELDS = Object.keys(newEntry(0)).filter(
  (name) => name !== 'uid' && name !== 'displayIndex',
) as (keyof EntryFields)[];

/** The formats in which an export by `rewriteForHost` may come back, as SillyTavern also puts a book into a card. */
const HOST_FORMATS: readonly ImportFormat[] = ['sillytavern', 'lorebook_v3', 'character_book', 'character_card'];

/**
 * Compares a book with a file that holds a newer version of it. Every list is in its own book's order. `givenUp` has the
 * file's entries in its other reading, if the user chose this one. Without it no entry changes whose behaviour it follows.
 */
export function diffBooks(book: BookContent, file: ImportedBook, givenUp?: readonly Entry[]): Pairing {
  const asExported = HOST_FORMATS.includes(file.format) ? rewriteForHost(book) : book.entries;
  const byOwnUids = pairUp(book, asExported, book.entries, file, givenUp);
  if (asExported.every(({ uid }, index) => uid === book.entries[index]?.uid)) return byOwnUids;
  // Entries trade uids in such an export, and nothing in the file says whether it is one.
  const byTradedUids = pairUp(book, asExported, asExported, file, givenUp);
  return byTradedUids.unchanged.length > byOwnUids.unchanged.length ? byTradedUids : byOwnUids;
}

/** `asExported` and `numbered` are the book's entries in its order: as the file's format holds them, and with the uids to pair by. */
function pairUp(
  book: BookContent,
  asExported: readonly Entry[],
  numbered: readonly Entry[],
  file: ImportedBook,
  givenUp: readonly Entry[] | undefined,
): Pairing {
  const { entries } = file.book;
  const partners = pairEntries(
    numbered.map((entry) => ({ entry, uid: entry.uid })),
    // A book that changes its reading still looks like the one that it gives up.
    (givenUp ?? entries).map((entry, index) => ({ entry, uid: file.sourceOf(index).hasUid ? entry.uid : undefined })),
  );
  // `wakes` is compared in the book's numbering. An added entry has no uid there yet, and counts as one that none has.
  const ownUid = new Map(entries.map(({ uid }, index) => [uid, book.entries[partners.get(index) ?? -1]?.uid ?? -1]));
  const pairs = entries.flatMap((incoming, index) => {
    const partner = partners.get(index) ?? -1;
    const [current, exported] = [book.entries[partner], asExported[partner]];
    if (!current || !exported) return [];
    const source = file.sourceOf(index);
    const stated = renumberWakes(source.statedFields(current), ownUid);
    const other = givenUp?.[index];
    const chosen = other && pick(incoming, 'behavesAs', ...fieldsReadDifferently(incoming, other));
    const unread = {
      extensions: mergeUnread('extensions', current, incoming, other),
      foreign: mergeUnread('foreign', current, incoming, other),
    };
    const next = Object.assign(
      stated,
      unread,
      chosen ?? pick(source.statesBehaviour ? incoming : current, 'behavesAs'),
    );
    return pairOf(current, { ...exported, ...pick(current, 'wakes', ...Object.keys(chosen ?? {})) }, incoming, next);
  });
  const paired = new Set(partners.values());
  return {
    added: entries.filter((_, index) => !partners.has(index)),
    changed: pairs.filter(({ fields }) => fields.length > 0),
    unchanged: pairs.filter(({ fields }) => fields.length === 0),
    removed: book.entries.filter((_, index) => !paired.has(index)),
  };
}

/** The file's unknown fields are added to the entry's. Those that only the `other` reading leaves unread are now read. */
function mergeUnread(part: 'extensions' | 'foreign', current: Entry, incoming: Entry, other = incoming) {
  const nowRead = difference(Object.keys(other[part]), Object.keys(incoming[part]));
  return { ...(nowRead.length > 0 ? omit(current[part], nowRead) : current[part]), ...incoming[part] };
}

/** A table keeps no carriage returns, and a text that went through Windows may have gained them. */
const isSameValue = (one: unknown, other: unknown) =>
  one === other ||
  isEqualWith(one, other, (a, b) =>
    typeof a === 'string' && typeof b === 'string'
      ? a.replace(/\r\n?/g, '\n') === b.replace(/\r\n?/g, '\n')
      : undefined,
  );

/** A value that only repeats what an export would write, such as the book's scan depth in every entry, is no change. */
function pairOf(current: Entry, exported: Entry, incoming: Entry, stated: Partial<EntryFields>): EntryPair {
  const next: Partial<EntryFields> = Object.assign(impliedSwitches(stated, incoming), stated);
  const fields = COMPARED_FIELDS.filter(
    (field) => field in next && !isSameValue(next[field], current[field]) && !isEqual(next[field], exported[field]),
  );
  const changes = Object.fromEntries(fields.map((field) => [field, next[field]]));
  const displayIndex = stated.displayIndex ?? current.displayIndex;
  return { current, incoming, updated: { ...current, ...changes, displayIndex }, fields };
}

/** Where a format applies a filter or a probability without being told to, one that the file gives is switched on. */
function impliedSwitches({ optional_filter = [], probability = 100 }: Partial<EntryFields>, incoming: Entry) {
  return {
    ...(optional_filter.length > 0 && incoming.selective && { selective: true }),
    ...(probability < 100 && incoming.useProbability && { useProbability: true }),
  };
}
