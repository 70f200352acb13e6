import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import type { StoredEntry } from '../../lore/book';
import { type Change, type ChangeContent, changeTitle, type Proposal, type Target } from '../../story/change';
import { fieldsOfGenerated } from '../../story/generate/generated-entry';
import { refuseIfLocked } from '../../story/lock';
import type { ReadMark } from '../../story/story';
import { findBook, readBookSummary } from '../books/book-rows';
import { addEntry, deleteEntry } from '../books/entries';
import { readEntryRow, toStoredEntry } from '../books/entry-rows';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import { restoreFromTrash } from '../trash/trash';
import { getCampaign } from '../worlds/campaigns';
import { announceChanges, findChange, insertChange, type StoredChange, setStatus, writeContent } from './change-rows';
import { undoPromotion } from './promotion';
import { storyBook } from './story-book';

export interface NewChanges {
  readonly proposals: readonly Proposal[];
  readonly apply: boolean;
  readonly book?: string;
  readonly reading?: ReadMark;
}

export function addChanges(context: CoreContext, campaignId: number, given: NewChanges): Change[] {
  const { db } = context;
  const { proposals, apply, book, reading } = given;
  getCampaign(db, campaignId);
  if (book !== undefined) findBook(db, book);
  for (const { target } of proposals) if (target) refuseIfNeverExisted(db, target);
  if (reading) storeReading(db, campaignId, reading);
  const ids = proposals.map((proposal) => insertChange(context, campaignId, proposal));
  // A change to a locked entry waits for review, so that the others that were found with it are not refused too.
  for (const change of apply ? ids.map((id) => findChange(db, id)) : []) {
    if (!amendedEntry(db, change)?.locked) accept(context, change, book);
  }
  context.announce('story.changed', { campaignId });
  return ids.map((id) => findChange(db, id));
}

/** A deleted entry is accepted as a target: it may have been deleted during the model's call, and may be restored. */
function refuseIfNeverExisted(db: Database, { book, uid }: Target): void {
  const query = 'SELECT 1 FROM Lorebooks WHERE uuid = ? AND (link NOT NULL OR nextUid > ?)';
  if (db.get(query, book, uid)) return;
  throw new Refusal('not-found', msg`target: "${findBook(db, book).name}" has no entry ${uid}.`);
}

/** The entries of a linked book are not in the database. The page checks their locks, and so does `amend`. */
function amendedEntry(db: Database, { kind, target }: ChangeContent): StoredEntry | undefined {
  const row = kind === 'amend' ? readEntryRow(db, target.book, target.uid) : undefined;
  return row && toStoredEntry(row);
}

function storeReading(db: Database, campaignId: number, { anchor, characters, texts }: ReadMark): void {
  const replace = 'REPLACE INTO StoryReadings (campaignId, anchor, characters, texts) VALUES (?, ?, ?, ?)';
  db.run(replace, campaignId, anchor, characters, texts ? JSON.stringify(texts) : null);
}

export function listReadings(db: Database, campaignId: number): ReadMark[] {
  const query = 'SELECT anchor, characters, texts FROM StoryReadings WHERE campaignId = ? ORDER BY rowid';
  return db
    .all<Omit<ReadMark, 'texts'> & { texts: string | null }>(query, campaignId)
    .map(({ texts, ...mark }) => (texts === null ? mark : { ...mark, texts: JSON.parse(texts) }));
}

export function editChange(context: CoreContext, id: number, proposal: Proposal): Change {
  rewriteChange(context.db, id, proposal);
  return announceChanges(context, [id])[0] as Change;
}

export function rewriteChange(db: Database, id: number, proposal: Proposal): void {
  const change = findChange(db, id);
  const isInBook = change.status === 'promoted' || (change.status === 'applied' && change.kind === 'new');
  if (isInBook || (change.status === 'applied' && proposal.kind === 'new')) {
    throw new Refusal('conflict', msg`"${changeTitle(change)}" is in a book now. Edit the entry there.`);
  }
  if (proposal.target) refuseIfNeverExisted(db, proposal.target);
  if (change.status === 'applied') refuseIfLocked(amendedEntry(db, proposal));
  writeContent(db, id, proposal);
}

/** Making the same decision twice changes nothing, so two tabs cannot add one entry twice. */
export function decideChanges(
  context: CoreContext,
  ids: readonly number[],
  decision: keyof typeof DECISIONS,
): Change[] {
  const changes = ids.map((id) => findChange(context.db, id));
  // Undoing one promoted change brings back the others of its entry, which must not then be undone in turn.
  for (const { id, status } of changes) {
    const change = findChange(context.db, id);
    if (change.status === status) DECISIONS[decision](context, change);
  }
  return announceChanges(context, ids);
}

const DECISIONS = { accept, dismiss, undo };

function accept(context: CoreContext, change: StoredChange, book?: string): void {
  if (change.status === 'applied' || change.status === 'promoted') return;
  refuseIfLocked(amendedEntry(context.db, change));
  if (change.kind === 'new' && !restoreIfTrashed(context, change.target)) {
    const bookUuid = book ?? storyBook(context, change.campaignId);
    const { uid } = addEntry(context, bookUuid, fieldsOfGenerated(change.draft));
    writeContent(context.db, change.id, { ...change, target: { book: bookUuid, uid } });
  }
  setStatus(context.db, change.id, 'applied');
}

function dismiss({ db }: CoreContext, change: StoredChange): void {
  if (change.status === 'proposed') setStatus(db, change.id, 'dismissed');
  else if (change.status === 'applied' || change.status === 'promoted') {
    throw new Refusal('conflict', msg`"${changeTitle(change)}" has been accepted. Undo it instead.`);
  }
}

function undo(context: CoreContext, change: StoredChange): void {
  if (change.status === 'promoted') undoPromotion(context, change.id);
  if (change.status !== 'applied') return;
  const { kind, target } = change;
  if (kind === 'new' && target && exists(context.db, target)) deleteEntry(context, target.book, target.uid);
  setStatus(context.db, change.id, 'undone');
}

function exists(db: Database, { book, uid }: Target): boolean {
  return readBookSummary(db, book) !== undefined && readEntryRow(db, book, uid) !== undefined;
}

/** Restores an undone entry from the trash, to keep the user's edits and its uid. Returns whether the entry exists. */
function restoreIfTrashed(context: CoreContext, target: Target | null): boolean {
  const { db } = context;
  if (!target || !readBookSummary(db, target.book)) return false;
  const trashId = db.number('SELECT id FROM Trash WHERE lorebookUuid = ? AND uid = ?', target.book, target.uid);
  if (trashId > 0) restoreFromTrash(context, trashId);
  return exists(db, target);
}
