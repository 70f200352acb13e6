import { CHANGED_SINCE } from '../../shared/contract/entry-routes';
import { Refusal } from '../../shared/errors/refusal';
import { entryTitle } from '../../shared/lore/entry';
import { amend } from '../../shared/story/amend';
import { type Change, sameTarget, type Target } from '../../shared/story/change';
import type { Account } from '../account/account';
import { editBook } from '../store/book-edit';
import { findBook, refuseIfLinked } from '../store/book-rows';
import { addEntry, updateEntry } from '../store/entries';
import { type EntryState, findEntryRow, packFields, readEntryRow, unpackEntry } from '../store/entry-rows';
import { announceChanges, findChange, retarget } from './change-rows';

interface UndoData {
  readonly from: Target;
  readonly before: EntryState;
  readonly to: Target;
  /** The entry's packed fields. */
  readonly after: string;
}

/** Makes changes part of the entry itself, for every campaign and whatever becomes of their replies. */
export function promoteChanges(account: Account, ids: readonly number[], toBook: string | undefined): Change[] {
  const { db } = account;
  const changes = [...new Set(ids)].map((id) => findChange(db, id));
  const [first] = changes;
  const from = first?.target;
  if (!from || changes.some(({ status, target }) => status !== 'applied' || !sameTarget(target, from))) {
    throw new Refusal('conflict', 'ids: only accepted changes of one entry can be promoted together.');
  }
  if (toBook !== undefined && !changes.some(({ kind }) => kind === 'new')) {
    throw new Refusal('invalid', 'to: only an entry that the story made can move to another book.');
  }

  const book = findBook(db, from.book);
  refuseIfLinked(book);
  const { position, fields } = findEntryRow(db, book, from.uid);
  const amendments = changes.flatMap((change) => (change.kind === 'amend' ? [change.amendment] : []));
  const { uid: _uid, displayIndex: _place, ...canon } = amendments.reduce(amend, unpackEntry(from.uid, fields));
  const home = toBook ?? from.book;
  const written = home === from.book ? updateEntry(account, home, from.uid, canon) : addEntry(account, home, canon);
  const to = { book: home, uid: written.uid };
  if (home !== from.book) finishMove(account, from, to);

  const remains: UndoData = { from, before: { position, fields }, to, after: packFields(written) };
  const insert = 'INSERT INTO StoryPromotions (campaignId, remains) VALUES (?, ?)';
  const promotionId = db.run(insert, first.campaignId, JSON.stringify(remains)).lastInsertRowid;
  for (const id of ids) {
    db.run("UPDATE StoryChanges SET status = 'promoted', promotionId = ? WHERE id = ?", promotionId, id);
  }
  return announceChanges(account, ids);
}

/** Puts the entry back as it was, and with it every change that was promoted together with this one. */
export function undoPromotion(account: Account, changeId: number): void {
  const { db } = account;
  const promotionId = db.number('SELECT promotionId FROM StoryChanges WHERE id = ?', changeId);
  const [remains] = db.column<string>('SELECT remains FROM StoryPromotions WHERE id = ?', promotionId);
  if (remains === undefined) throw new Refusal('conflict', 'The campaign that promoted this change is gone.');
  const { from, before, to, after }: UndoData = JSON.parse(remains);
  if (readEntryRow(db, to.book, to.uid)?.fields !== after) {
    const message = `"${entryTitle(unpackEntry(to.uid, after))}" has changed since, and undoing would overwrite that. Its history has the earlier text.`;
    throw new Refusal('conflict', message, { code: CHANGED_SINCE });
  }

  editBook(account, from.book, (edit) => edit.put(unpackEntry(from.uid, before.fields), before.position));
  if (to.book !== from.book) finishMove(account, to, from);
  db.run("UPDATE StoryChanges SET status = 'applied', promotionId = NULL WHERE promotionId = ?", promotionId);
  db.run('DELETE FROM StoryPromotions WHERE id = ?', promotionId);
}

/** For an entry that has been written at `to`: takes it out of its old place, and has its changes follow. */
function finishMove(account: Account, from: Target, to: Target): void {
  editBook(account, from.book, (edit) => edit.remove(from.uid));
  retarget(account.db, from, to);
}
