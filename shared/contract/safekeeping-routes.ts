import * as z from 'zod';
import { byId, wholeNumber, wholeNumberFrom } from './fields';
import { BYTES, file, json, type Route } from './route';

/** A deleted book or entry. It stays until the user removes it. */
export interface TrashItem {
  readonly id: number;
  readonly kind: 'book' | 'entry';
  readonly book: string;
  readonly bookName: string;
  /** `null` for a book. */
  readonly uid: number | null;
  readonly title: string;
  /** The start of an entry's text, or of a book's description. */
  readonly excerpt: string;
  readonly deletedAt: string;
}

export const SNAPSHOT_REASONS = ['automatic', 'manual', 'before-migration', 'before-restore'] as const;

/** A copy of the database, kept on the server. */
export interface Snapshot {
  readonly id: string;
  readonly reason: (typeof SNAPSHOT_REASONS)[number];
  readonly takenAt: string;
  readonly bytes: number;
}

/** Why the library cannot be opened. Every route that needs it is then refused with 409 and this code. */
export const STORAGE_FAULTS = ['database-damaged', 'database-newer', 'database-locked'] as const;

export interface StorageState {
  readonly fault: { readonly code: (typeof STORAGE_FAULTS)[number]; readonly message: string } | null;
  /** Newest first. */
  readonly snapshots: readonly Snapshot[];
}

/** What the library holds after a restore. */
export interface Restored {
  readonly books: number;
  readonly worlds: number;
  readonly campaigns: number;
  /** What it held before. `null` when there was nothing that could be read. */
  readonly previous: Snapshot | null;
}

export const BACKUP_EXTENSION = '.rfbackup';

export const safekeepingRoutes = {
  /** Latest first. The deleted entries of a deleted book are listed again once that book is restored. */
  listTrash: {
    method: 'GET',
    path: '/trash',
    query: z.object({
      limit: wholeNumberFrom(1, 1000).default(200),
      offset: wholeNumber.default(0),
    }),
    gives: json<{ items: TrashItem[]; total: number }>(),
  },
  /** An entry gets its uid and place back; a book, its assignments. */
  restoreFromTrash: { method: 'POST', path: '/trash/:id/restore', params: byId, gives: json<TrashItem>() },
  removeFromTrash: { method: 'DELETE', path: '/trash/:id', params: byId, gives: json<TrashItem>() },
  emptyTrash: { method: 'DELETE', path: '/trash', gives: json<{ removed: number }>() },

  /** Everything, sealed fragments included. It is streamed: link to it, so that the browser saves it as it comes. */
  downloadBackup: { method: 'GET', path: '/backup', gives: file() },
  /** Replaces the whole library, once the file has been checked and a snapshot taken. */
  restoreBackup: { method: 'POST', path: '/backup/restore', body: BYTES, gives: json<Restored>() },

  /** Answers even while the library cannot be opened. */
  storageState: { method: 'GET', path: '/storage', gives: json<StorageState>() },
  takeSnapshot: { method: 'POST', path: '/snapshots', status: 201, gives: json<Snapshot>() },
  restoreSnapshot: {
    method: 'POST',
    path: '/snapshots/:id/restore',
    params: z.object({ id: z.string() }),
    gives: json<Restored>(),
  },
  /** Only after `database-damaged`: begins an empty library. The damaged file stays where it was set aside. */
  startEmpty: { method: 'POST', path: '/storage/start-empty', gives: json<Restored>() },
} as const satisfies Record<string, Route>;
