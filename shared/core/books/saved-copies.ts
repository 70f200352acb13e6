import type { SavedCopy } from '../../contract/subjects/saved-copy-routes';
import type { Handlers } from '../routing/handler';
import { findBook } from './book-rows';

export const savedCopyHandlers = {
  listSavedCopies({ params }, { db }) {
    const select = 'SELECT kind, name, checksums FROM SavedCopies WHERE lorebookUuid = ? ORDER BY rowid DESC';
    return db
      .all<Omit<SavedCopy, 'checksums'> & { checksums: string }>(select, findBook(db, params.uuid).uuid)
      .map((row) => ({ ...row, checksums: JSON.parse(row.checksums) }));
  },
  addSavedCopy({ params, body: { kind, name, checksums } }, { db }) {
    const replace = 'REPLACE INTO SavedCopies (lorebookUuid, kind, name, checksums) VALUES (?, ?, ?, ?)';
    db.run(replace, findBook(db, params.uuid).uuid, kind, name, JSON.stringify(checksums));
    return {};
  },
} satisfies Partial<Handlers>;
