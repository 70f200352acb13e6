import { maxBy } from 'lodash-es';
import type { EntryHit } from '../../contract/subjects/entry-routes';
import type { BookSummary } from '../../lore/book';
import { foldForSearch, queryWords, searchHit } from '../../lore/entry-search';
import type { Database } from '../db/database';
import { listBooks } from './book-rows';
import { unpackEntry } from './entry-rows';

const PAGE = 200;

/**
 * A LIKE pattern that every row with these words matches. SQLite folds the case of ASCII only, so it is their longest
 * run of ASCII, with wildcards for `i` and `k`, which "İ" and the Kelvin sign also fold to.
 */
function likePattern(words: readonly string[]): string {
  const run = maxBy(words.join(' ').match(/[a-z0-9]{1,40}/g), 'length') ?? '';
  return `%${run.replace(/[ik]/g, '_')}%`;
}

function* rowsOf(db: Database, book: string, like: string): Generator<{ uid: number; fields: string }> {
  const select = `SELECT uid, fields FROM LoreEntries WHERE lorebookUuid = ? AND uid > ? AND fields LIKE ?
    ORDER BY uid LIMIT ${PAGE}`;
  for (let after = Number.MIN_SAFE_INTEGER; ; ) {
    const rows = db.all<{ uid: number; fields: string }>(select, book, after, like);
    yield* rows;
    const last = rows[PAGE - 1];
    if (!last) return;
    after = last.uid;
  }
}

function* hitsIn(db: Database, book: BookSummary, words: readonly string[]): Generator<EntryHit> {
  const wordsInJson = words.map((word) => JSON.stringify(word).slice(1, -1));
  for (const { uid, fields } of rowsOf(db, book.uuid, likePattern(words))) {
    // Most of the remaining rows are ruled out without being parsed.
    const stored = foldForSearch(fields);
    if (!wordsInJson.every((word) => stored.includes(word))) continue;
    const hit = searchHit(unpackEntry(uid, fields), words);
    if (hit) yield { book: book.uuid, bookName: book.name, ...hit };
  }
}

/** Searches every book, in order of name. */
export function searchEntries(db: Database, query: string, limit: number): { results: EntryHit[]; more: boolean } {
  const words = queryWords(query);
  const results: EntryHit[] = [];
  for (const book of words.length > 0 ? listBooks(db) : []) {
    for (const hit of hitsIn(db, book, words)) {
      if (results.length === limit) return { results, more: true };
      results.push(hit);
    }
  }
  return { results, more: false };
}
