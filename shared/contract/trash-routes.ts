import * as z from 'zod';
import { byId, wholeNumber, wholeNumberFrom } from './fields';
import { json, type Route } from './route';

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

export const trashRoutes = {
  /** Latest first. The deleted entries of a deleted book are listed again once that book is restored. */
  listTrash: {
    method: 'GET',
    path: '/trash',
    query: z.object({
      limit: wholeNumberFrom(1, 1000).default(200),
      offset: wholeNumber.default(0),
    }),
    output: json<{ items: TrashItem[]; total: number }>(),
  },
  /** An entry gets its uid and place back; a book, its assignments. */
  restoreFromTrash: { method: 'POST', path: '/trash/:id/restore', params: byId, output: json<TrashItem>() },
  removeFromTrash: { method: 'DELETE', path: '/trash/:id', params: byId, output: json<TrashItem>() },
  emptyTrash: { method: 'DELETE', path: '/trash', output: json<{ removed: number }>() },
} as const satisfies Record<string, Route>;
