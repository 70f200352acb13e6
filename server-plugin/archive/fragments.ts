import type { FragmentChange } from '../../shared/contract/fragment-routes';
import { Refusal } from '../../shared/errors/refusal';
import type { Download } from '../../shared/formats/download';
import type { EntryLink, Fragment } from '../../shared/fragments/fragment';
import { FRAGMENT_REFUSALS } from '../../shared/fragments/refusal-codes';
import type { Account } from '../account/account';
import type { Database } from '../db/database';
import { findBook } from '../store/book-rows';
import { findEntryRow } from '../store/entry-rows';
import { deleteExchangesOfFragment } from './exchanges';
import { type FragmentRow, findFragmentRow, toFragment } from './fragment-rows';
import { revealedRange } from './revealed';

export function withRevealedText(db: Database, row: FragmentRow) {
  const revealed = revealedRange(db, row);
  return { ...toFragment(row), revealed, text: revealed.map(({ text }) => text).join('\n\n') };
}

function linkToEntry(db: Database, id: number, entry: EntryLink | null): void {
  const book = entry && findBook(db, entry.bookUuid);
  // A linked book's entries are SillyTavern's, and cannot be checked here.
  if (entry && book?.link === null) findEntryRow(db, book, entry.uid);
  db.run(
    'UPDATE Fragments SET entryBook = ?, entryUid = ? WHERE id = ?',
    entry?.bookUuid ?? null,
    entry?.uid ?? null,
    id,
  );
}

export function updateFragment(account: Account, row: FragmentRow, change: FragmentChange): Fragment {
  const { db } = account;
  const { id, worldId } = row;
  const { title = row.title, kind = row.kind, chunksPerTurn = row.chunksPerTurn } = change;
  return db.transaction(() => {
    db.run(
      'UPDATE Fragments SET title = ?, kind = ?, chunksPerTurn = ? WHERE id = ?',
      title.trim(),
      kind,
      chunksPerTurn,
      id,
    );
    if (change.entry !== undefined) linkToEntry(db, id, change.entry);
    account.announce('fragment.updated', { id, worldId });
    return toFragment(findFragmentRow(db, id, row.campaignId));
  });
}

export function deleteFragment(account: Account, { id, worldId, file }: FragmentRow): { id: number } {
  return account.db.transaction(() => {
    deleteExchangesOfFragment(account.db, id);
    account.db.run('DELETE FROM Fragments WHERE id = ?', id);
    if (file !== null) account.files.remove(file);
    account.announce('fragment.deleted', { id, worldId });
    return { id };
  });
}

export function originalOf(account: Account, row: FragmentRow): Download {
  const { original, title, percent } = toFragment(row);
  if (!original || row.file === null) throw new Refusal('not-found', `"${title}" was typed, and has no file.`);
  if (percent < 100) {
    const message = `The original of "${title}" stays sealed until all of it is deciphered.`;
    throw new Refusal('conflict', message, { code: FRAGMENT_REFUSALS.sealed });
  }
  return { filename: original.filename, contentType: original.contentType, bytes: account.files.read(row.file) };
}
