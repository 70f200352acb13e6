import { uniq } from 'lodash-es';
import { type EntryList, searchEntries } from '../../../../shared/engine/explain/find-entries';
import { type Candidate, refOf } from '../../../../shared/engine/indexed-book';
import type { ActiveBook } from '../../../../shared/engine/scan-input';
import type { LoreRecord } from '../../../../shared/record/record';
import { recordedEntry } from '../../../../shared/record/recorded-entries';

export const MAX_SHOWN = 12;
/** Shorter words are found in nearly every entry. */
const MIN_WORD_LENGTH = 4;

/** The entries that mention the key, those whose title or keys share a word with it, those of the last reply, and the rest. */
export function likeliestFirst(list: EntryList, key: string, lastRecord: LoreRecord | undefined): Candidate[] {
  const words = key.split(/[^\p{L}\p{N}]+/u).filter((word) => word.length >= MIN_WORD_LENGTH);
  const sharingWord = words.flatMap((word) => searchEntries(list, word, 0));
  const inPlay = list.entries.filter((candidate) => lastRecord && recordedEntry(lastRecord, refOf(candidate)));
  return uniq([...searchEntries(list, key, MAX_SHOWN), ...sharingWord, ...inPlay, ...list.entries]);
}

/**
 * Where a new entry goes unless the user chooses: the chat's own book, or the campaign's last. Without one, it is a new
 * book for the chat, since a global or a character's book would carry this story's detail into every other.
 */
export function defaultBook(books: readonly ActiveBook[]): ActiveBook | undefined {
  return books.find(({ tier }) => tier === 'chat') ?? books.findLast(({ book }) => !book.label.native);
}
