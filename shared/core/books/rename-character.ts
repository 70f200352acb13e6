import type { CharacterFilter } from '../../lore/entry';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import { editBook } from './book-edit';
import { packFields, unpackEntry } from './entry-rows';

type Rewrite = (json: string) => string;

const HAS_FILTER = 'characterFilter';

function renamedIn(filter: CharacterFilter, from: string, to: string): CharacterFilter | undefined {
  if (!filter.names.includes(from)) return undefined;
  return { ...filter, names: [...new Set(filter.names.map((name) => (name === from ? to : name)))] };
}

function rewriteColumn(db: Database, table: string, column: string, rewrite: Rewrite): void {
  const select = `SELECT rowid AS id, ${column} AS json FROM ${table} WHERE instr(${column}, ?)`;
  for (const { id, json } of db.all<{ id: number; json: string }>(select, HAS_FILTER)) {
    const rewritten = rewrite(json);
    if (rewritten !== json) db.run(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`, rewritten, id);
  }
}

/** Rewrites the stored copies of entries, so that no restore or undo brings the old name back or is refused over it. */
function rewriteCopies(db: Database, inFields: Rewrite): void {
  const inState = <State extends { fields?: string }>(state: State) =>
    state.fields === undefined ? state : { ...state, fields: inFields(state.fields) };
  rewriteColumn(db, 'EntryHistory', 'fields', inFields);
  rewriteColumn(db, 'StepEntries', 'fieldsBefore', inFields);
  rewriteColumn(db, 'StepEntries', 'fieldsAfter', inFields);
  rewriteColumn(db, 'Trash', 'remains', (json) => JSON.stringify(inState(JSON.parse(json))));
  rewriteColumn(db, 'StoryPromotions', 'remains', (json) => {
    const { before, after, ...promotion } = JSON.parse(json);
    return JSON.stringify({ ...promotion, before: before && inState(before), after: after && inFields(after) });
  });
}

/** Gives every character filter that names `from` the name `to`. Returns how many entries outside the trash changed. */
export function renameCharacter(context: CoreContext, from: string, to: string): number {
  const { db } = context;
  const inFields: Rewrite = (fields) => {
    const entry = unpackEntry(0, fields);
    const characterFilter = renamedIn(entry.characterFilter, from, to);
    return characterFilter ? packFields({ ...entry, characterFilter }) : fields;
  };
  return db.transaction(() => {
    rewriteCopies(db, inFields);
    let changed = 0;
    for (const { uuid, trashed } of db.all<{ uuid: string; trashed: number }>('SELECT uuid, trashed FROM Lorebooks')) {
      const select = 'SELECT uid, fields FROM LoreEntries WHERE lorebookUuid = ? AND instr(fields, ?)';
      const updates = db
        .all<{ uid: number; fields: string }>(select, uuid, HAS_FILTER)
        .map(({ uid, fields }) => ({ uid, old: fields, fields: inFields(fields) }))
        .filter(({ old, fields }) => old !== fields);
      if (updates.length === 0) continue;
      if (trashed) updateTrashedBook(db, uuid, updates);
      else {
        editBook(context, uuid, (edit) => {
          for (const { uid, fields } of updates) edit.update(uid, unpackEntry(uid, fields));
        });
        changed += updates.length;
      }
    }
    return changed;
  });
}

/** `BookEdit` refuses a book in the trash. Its revision still has to rise, for the pages that have it cached. */
function updateTrashedBook(db: Database, uuid: string, updates: readonly { uid: number; fields: string }[]): void {
  db.run('UPDATE Lorebooks SET revision = revision + 1 WHERE uuid = ?', uuid);
  const revision = db.number('SELECT revision FROM Lorebooks WHERE uuid = ?', uuid);
  const update = 'UPDATE LoreEntries SET fields = ?, revision = ? WHERE lorebookUuid = ? AND uid = ?';
  for (const { uid, fields } of updates) db.run(update, fields, revision, uuid, uid);
}
