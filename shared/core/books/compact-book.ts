import { chunk } from 'lodash-es';
import { concatBytes } from '../../formats/containers/concat-bytes';
import type { Database } from '../db/database';
import { fromStoredBytes } from '../db/stored-text';
import { bookWithoutEntries } from './book-rows';

/** WebAssembly memory never shrinks, so a large book is selected in batches. */
const ENTRIES_AT_ONCE = 1000;

const IDS_IN_ORDER = 'SELECT json_group_array(id ORDER BY position, uid) FROM LoreEntries WHERE lorebookUuid = ?';

/** Splices `uid`, `revision` and `updatedAt` in at the opening brace of `fields`, which is never an empty object. */
const ENTRIES_AS_JSON = `
  SELECT CAST(group_concat(
    format('{"uid":%d,"revision":%d,"updatedAt":"%s",', uid, revision, updatedAt) || substr(CAST(fields AS BLOB), 2)
  ) AS BLOB)
  FROM json_each(?) AS wanted CROSS JOIN LoreEntries ON LoreEntries.id = wanted.value`;

/** A `CompactBook` as JSON. SQLite joins the bytes, which takes a third of the time of fetching them row by row. */
export function compactBookJson(db: Database, uuid: string): Uint8Array {
  const utf8 = new TextEncoder();
  const head = JSON.stringify(bookWithoutEntries(db, uuid)).slice(0, -1);
  const [ids = '[]'] = db.column<string>(IDS_IN_ORDER, uuid);
  const entries = chunk<number>(JSON.parse(ids), ENTRIES_AT_ONCE)
    .flatMap((some) => db.column<Uint8Array>(ENTRIES_AS_JSON, JSON.stringify(some)))
    .flatMap((bytes, at) => [utf8.encode(at === 0 ? '' : ','), fromStoredBytes(bytes)]);
  return concatBytes([utf8.encode(`${head},"entries":[`), ...entries, utf8.encode(']}')]);
}
