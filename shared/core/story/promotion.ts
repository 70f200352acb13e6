import { CHANGED_SINCE } from '../../contract/entry-routes';
import { Refusal } from '../../errors/refusal';
import { entryTitle } from '../../lore/entry';
import { renumberWakes } from '../../lore/wakes';
import { amend, amendmentsOf } from '../../story/amend';
import { type Change, sameTarget, type Target } from '../../story/change';
import { refuseIfLocked } from '../../story/lock';
import { editBook } from '../books/book-edit';
import { findBook, refuseIfLinked } from '../books/book-rows';
import { addEntry, updateEntry } from '../books/entries';
import { type EntryState, findEntryRow, packFields, readEntryRow, unpackEntry } from '../books/entry-rows';
import type { CoreContext } from '../ports/context';
import { announceChanges, findChange, listChanges, retarget } from './change-rows';

interface UndoData {
  readonly from: Target;
  readonly before: EntryState;
  readonly to: Target;
  /** The entry's packed fields. */
  readonly after: string;
}

/** Writes changes into the entry itself. They then apply in every campaign, even if their replies are deleted. */
export function promoteChanges(context: CoreContext, ids: readonly number[], toBook: string | undefined): Change[] {
  const { db } = context;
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
  const related = listChanges(db, first.campaignId).filter(({ target }) => sameTarget(target, from));
  const stored = unpackEntry(from.uid, fields);
  const amendments = amendmentsOf(changes);
  if (amendments.length > 0) refuseIfLocked(stored);
  const { entry, misfit } = amend(stored, amendments, related);
  if (misfit) {
    const message = `A change strikes out "${misfit.lost[0]}", which "${entryTitle(entry)}" no longer says. Mend the change first.`;
    throw new Refusal('conflict', message);
  }
  const { uid: _uid, displayIndex: _displayIndex, ...canon } = entry;
  const bookUuid = toBook ?? from.book;
  const written =
    bookUuid === from.book
      ? updateEntry(context, bookUuid, from.uid, canon)
      : addEntry(context, bookUuid, renumberWakes(canon, new Map()));
  const to = { book: bookUuid, uid: written.uid };
  if (bookUuid !== from.book) finishMove(context, from, to);

  const undoData: UndoData = { from, before: { position, fields }, to, after: packFields(written) };
  const insert = 'INSERT INTO StoryPromotions (campaignId, remains) VALUES (?, ?)';
  const promotionId = db.run(insert, first.campaignId, JSON.stringify(undoData)).lastInsertRowid;
  for (const id of ids) {
    db.run("UPDATE StoryChanges SET status = 'promoted', promotionId = ? WHERE id = ?", promotionId, id);
  }
  return announceChanges(context, ids);
}

/** Puts the entry back as it was, and with it every change that was promoted together with this one. */
export function undoPromotion(context: CoreContext, changeId: number): void {
  const { db } = context;
  const promotionId = db.number('SELECT promotionId FROM StoryChanges WHERE id = ?', changeId);
  const [remains] = db.column<string>('SELECT remains FROM StoryPromotions WHERE id = ?', promotionId);
  if (remains === undefined) throw new Refusal('conflict', 'The campaign that promoted this change is gone.');
  const { from, before, to, after }: UndoData = JSON.parse(remains);
  if (readEntryRow(db, to.book, to.uid)?.fields !== after) {
    const message = `"${entryTitle(unpackEntry(to.uid, after))}" has changed since, and undoing would overwrite that. Its history has the earlier text.`;
    throw new Refusal('conflict', message, { code: CHANGED_SINCE });
  }

  editBook(context, from.book, (edit) => edit.put(unpackEntry(from.uid, before.fields), before.position));
  if (to.book !== from.book) finishMove(context, to, from);
  db.run("UPDATE StoryChanges SET status = 'applied', promotionId = NULL WHERE promotionId = ?", promotionId);
  db.run('DELETE FROM StoryPromotions WHERE id = ?', promotionId);
}

/** Call once an entry has been written at `to`. Removes the original, and retargets its changes. */
function finishMove(context: CoreContext, from: Target, to: Target): void {
  editBook(context, from.book, (edit) => edit.remove(from.uid));
  retarget(context.db, from, to);
}
