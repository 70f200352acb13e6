import type { TrashItem } from '../../contract/subjects/trash-routes';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { entryTitle } from '../../lore/entry';
import { foldForSearch, queryWords } from '../../lore/entry-search';
import { excerpt } from '../../text/line-excerpt';
import { type EntryState, unpackEntry } from '../books/entry-rows';
import type { Database } from '../db/database';

export interface TrashRow extends Omit<TrashItem, 'excerpt'> {
  readonly description: string;
  readonly remains: string;
}

// Of a fragment only the title is read, so that its sealed text can be neither listed nor searched for.
const FROM = `
  FROM Trash
  LEFT JOIN Lorebooks ON Lorebooks.uuid = lorebookUuid
  LEFT JOIN Worlds ON Worlds.id = Trash.worldId
  LEFT JOIN Campaigns ON Campaigns.id = campaignId
  LEFT JOIN Fragments ON Fragments.id = fragmentId`;
const SELECT = `
  SELECT Trash.id,
    CASE WHEN uid NOT NULL THEN 'entry' WHEN lorebookUuid NOT NULL THEN 'book' WHEN campaignId NOT NULL THEN 'campaign'
      WHEN fragmentId NOT NULL THEN 'fragment' ELSE 'world' END AS kind,
    ifnull(lorebookUuid, '') AS book, ifnull(Lorebooks.name, '') AS bookName, uid,
    Trash.worldId, ifnull(Worlds.name, '') AS worldName, campaignId, fragmentId,
    coalesce(Campaigns.name, Fragments.title, Worlds.name, Lorebooks.name) AS title,
    ifnull(description, '') AS description, deletedAt, remains ${FROM}`;
/** An item is hidden while its book or its world is in the trash too. */
const LISTED = '(coalesce(uid, campaignId, fragmentId) IS NULL OR NOT coalesce(Lorebooks.trashed, Worlds.trashed))';
const LATEST_FIRST = `${SELECT} WHERE ${LISTED} ORDER BY Trash.id DESC`;

export function trashedEntry(uid: number, remains: string) {
  const { fields, position }: EntryState = JSON.parse(remains);
  return { entry: unpackEntry(uid, fields), position };
}

export function toItem({ description, remains, ...row }: TrashRow): TrashItem {
  if (row.uid === null) return { ...row, excerpt: excerpt(description) };
  const { entry } = trashedEntry(row.uid, remains);
  return { ...row, title: entryTitle(entry), excerpt: excerpt(entry.content) };
}

function searchedText({ uid, title, bookName, worldName, description, remains }: TrashRow): string {
  if (uid === null) return [title, worldName, description].join('\n');
  const { title_memo, key, optional_filter, content } = trashedEntry(uid, remains).entry;
  return [bookName, title_memo, ...key, ...optional_filter, content].join('\n');
}

/** Latest first. A blank search query finds everything. */
export function searchTrash(db: Database, query: string): TrashRow[] {
  const words = queryWords(query);
  const rows = db.all<TrashRow>(LATEST_FIRST);
  if (words.length === 0) return rows;
  return rows.filter((row) => {
    const text = foldForSearch(searchedText(row));
    return words.every((word) => text.includes(word));
  });
}

export function listTrash(db: Database, { query, limit, offset }: { query: string; limit: number; offset: number }) {
  if (query.trim() !== '') {
    const found = searchTrash(db, query);
    return { items: found.slice(offset, offset + limit).map(toItem), total: found.length };
  }
  return {
    items: db.all<TrashRow>(`${LATEST_FIRST} LIMIT ? OFFSET ?`, limit, offset).map(toItem),
    total: db.number(`SELECT count(*) ${FROM} WHERE ${LISTED}`),
  };
}

export const readTrashRow = (db: Database, id: number) => db.get<TrashRow>(`${SELECT} WHERE Trash.id = ?`, id);

export function findTrashRow(db: Database, id: number): TrashRow {
  const row = readTrashRow(db, id);
  if (!row) throw new Refusal('not-found', msg`There is no item ${id} in the trash.`);
  return row;
}
