import type { EntryHit } from '../../contract/entry-routes';
import type { BookSummary } from '../../lore/book';
import { entryTitle } from '../../lore/entry';
import { normalised } from '../../text/normalised';
import type { Database } from '../db/database';
import { listBooks } from './book-rows';
import { unpackEntry } from './entry-rows';
import { excerpt } from './excerpt';

const PAGE = 2000;

// Case is folded here because SQLite folds only ASCII. Greek sigma alone has a lower case that depends on its position.
export const fold = (text: string) => normalised(text.toLowerCase().replaceAll('ς', 'σ'), 'NFC');

export const queryWords = (query: string): string[] => [...new Set(fold(query).match(/\S+/g))];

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
    // Most rows are ruled out without being parsed.
    const stored = fold(fields);
    if (!wordsInJson.every((word) => stored.includes(word))) continue;
    const entry = unpackEntry(uid, fields);
    const content = fold(entry.content);
    const labels = fold(
      [entry.title_memo, ...entry.key, ...entry.optional_filter, entry.folder, ...entry.tags].join('\n'),
    );
    if (!words.every((word) => content.includes(word) || labels.includes(word))) continue;
    const at = words.map((word) => content.indexOf(word)).find((index) => index >= 0);
    yield { book: book.uuid, bookName: book.name, uid, title: entryTitle(entry), excerpt: excerpt(entry.content, at) };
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
