import * as z from 'zod/mini';
import type { BookSummary, StoredEntry } from '../../lore/book';
import type { Entry } from '../../lore/entry';
import { entryChanges, newEntryFields } from '../entry-schema';
import { byBook, byEntry, byId, wholeNumberFrom } from '../fields';
import { json, type Route } from '../route';

/** The code of the 409 that answers a write whose `baseRevision` is not the entry's. */
export const STALE_ENTRY = 'stale-entry';

/** The `details` of that refusal. */
export interface StaleEntry {
  readonly book: string;
  readonly current: StoredEntry;
}

/** An entry as it was before a change. */
export interface EntryVersion {
  readonly id: number;
  /** When this version was written, not when it was replaced. */
  readonly savedAt: string;
  readonly entry: Entry;
}

export interface EntryHit {
  readonly book: string;
  readonly bookName: string;
  readonly uid: number;
  readonly title: string;
  /** The entry's text around the first match, or its start where only the title or a key matched. */
  readonly excerpt: string;
  /** Set if the entry has a `requiredCertainty`, so that its title and text may be a spoiler. */
  readonly waitsForFragment?: boolean;
}

/** Changes that were made together, and can be undone together. */
export interface Step {
  readonly stepId: number;
  /** The books that it changed, as they now are. */
  readonly books: readonly BookSummary[];
  /** The entries that it added, copied or moved in, in the order of the operations. */
  readonly created: readonly { readonly book: string; readonly uid: number }[];
}

/** The entry's `revision` as the writer last saw it. Without one, the write always goes through. */
const baseRevision = z.optional(z.int());
/** The step that undid another. */
export interface Reversal extends Step {
  /** Some of its entries have been deleted for good, and did not come back. */
  readonly partial: boolean;
}

const book = z.string();
const uids = z.readonly(z.array(z.int()));

const operation = z.discriminatedUnion('op', [
  z.object({ op: z.literal('add'), book, entry: newEntryFields }),
  z.object({ op: z.literal('update'), book, uid: z.int(), fields: entryChanges, baseRevision }),
  z.object({ op: z.literal('delete'), book, uids }),
  /** The entries get new uids in `to`. A copy may go into the same book. */
  z.object({ op: z.enum(['copy', 'move']), book, uids, to: book }),
  /** Sets `displayIndex` so that these entries are in this order, reusing the values that they have. */
  z.object({ op: z.literal('reorder'), book, uids }),
]);
export type Operation = z.output<typeof operation>;

/** The codes with which an undo is refused: it would replace a later edit, or the step is no longer kept. */
export const CHANGED_SINCE = 'changed-since';
export const STEP_EXPIRED = 'step-expired';

export const entryRoutes = {
  /** The entries, in the book's order. */
  listEntries: { method: 'GET', path: '/lorebooks/:uuid/entries', params: byBook, output: json<StoredEntry[]>() },
  /** Adds an entry at the end. Only `content` is required. */
  addEntry: {
    method: 'POST',
    path: '/lorebooks/:uuid/entries',
    params: byBook,
    body: newEntryFields,
    status: 201,
    output: json<StoredEntry>(),
  },
  /** One entry. */
  getEntry: { method: 'GET', path: '/lorebooks/:uuid/entries/:uid', params: byEntry, output: json<StoredEntry>() },
  /**
   * Changes the fields that are given. A write that would change nothing is never a conflict, so a retry is safe.
   * Saves in quick succession leave one version in the history; `keepVersion` keeps the one replaced regardless.
   */
  updateEntry: {
    method: 'PUT',
    path: '/lorebooks/:uuid/entries/:uid',
    params: byEntry,
    body: z.extend(entryChanges, { baseRevision, keepVersion: z.optional(z.boolean()) }),
    output: json<StoredEntry>(),
  },
  /** Moves the entry to the trash. */
  deleteEntry: {
    method: 'DELETE',
    path: '/lorebooks/:uuid/entries/:uid',
    params: byEntry,
    output: json<StoredEntry & { trashId: number }>(),
  },
  /** The entry's earlier versions, newest first. */
  entryHistory: {
    method: 'GET',
    path: '/lorebooks/:uuid/entries/:uid/history',
    params: byEntry,
    output: json<EntryVersion[]>(),
  },
  /** Brings an earlier version back. The version that it replaces joins the history. */
  restoreVersion: {
    method: 'POST',
    path: '/lorebooks/:uuid/entries/:uid/history/:id/restore',
    params: z.extend(byEntry, byId.shape),
    output: json<StoredEntry>(),
  },
  /** Entries of any library book whose title, keys or text hold every word of `query`, in any letter case. */
  searchEntries: {
    method: 'GET',
    path: '/entries/search',
    query: z.object({
      query: z._default(z.string().check(z.maxLength(1000)), ''),
      limit: z._default(wholeNumberFrom(1, 1000), 100),
    }),
    output: json<{ results: EntryHit[]; more: boolean }>(),
  },
  /** Applies the operations in order, in one transaction. */
  batch: {
    method: 'POST',
    path: '/entries/batch',
    body: z.object({ operations: z.readonly(z.array(operation).check(z.minLength(1))) }),
    output: json<Step>(),
  },
  /**
   * Puts back what a step changed. The answer is a step too: undo it to redo.
   * Refused with `changed-since` where something that it changed was changed again afterwards, unless `force` is set.
   */
  undoStep: {
    method: 'POST',
    path: '/steps/:id/undo',
    params: byId,
    body: z.object({ force: z.optional(z.boolean()) }),
    output: json<Reversal>(),
  },
} as const satisfies Record<string, Route>;
