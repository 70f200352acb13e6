import type { EntryHit } from '../../contract/subjects/entry-routes';
import type { BookSummary } from '../../lore/book';
import { fold, queryWords, searchHit } from '../../lore/entry-search';
import type { Database } from '../db/database';
import { listBooks } from './book-rows';
import { unpackEntry } from './entry-rows';

const PAGE = 2000;

function* rowsOf(db: Database, book: string): Generator<{ uid: number; fields: string }> {
  const select = `SELECT uid, fields FROM LoreEntries WHERE lorebookUuid = ? AND uid > ? ORDER BY uid LIMIT ${PAGE}`;
  for (let after = Number.MIN_SAFE_INTEGER; ; ) {
    const rows = db.all<{ uid: number; fields: string }>(select, book, after);
    yield* rows;
    const last = rows[PAGE - 1];
    if (!last) return;
    after = last.uid;
  }
}

function* hitsIn(db: Database, book: BookSummary, words: readonly string[]): Generator<EntryHit> {
  const wordsInJson = words.map((word) => JSON.stringify(word).slice(1, -1));
  for (const { uid, fields } of rowsOf(db, book.uuid)) {
    // Most rows are ruled out without being parsed. SQLite cannot do that, since it folds the case of ASCII only.
    const stored = fold(fields);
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
