import type { BookDetails } from '../../../shared/contract/subjects/book-routes';
import type { EntryVersion, Operation, Reversal } from '../../../shared/contract/subjects/entry-routes';
import type { StoredEntry } from '../../../shared/lore/book';
import type { EntryFields } from '../../../shared/lore/entry';
import type { CallOptions } from '../../backend/transport';

export type NewEntry = Partial<EntryFields> & Pick<EntryFields, 'content'>;

/** The body of the route `updateEntry`. */
export interface EntryUpdate extends Partial<EntryFields> {
  readonly baseRevision?: number | undefined;
  readonly keepVersion?: boolean | undefined;
  readonly requestId?: string;
}

export type TakenStep = Pick<Reversal, 'stepId' | 'created'> & Partial<Pick<Reversal, 'partial'>>;

/** Changes books, by their ids. Each method does what the core's route of that name does, and is refused alike. */
export interface BookStore {
  updateBook(book: string, details: BookDetails): Promise<unknown>;
  getEntry(book: string, uid: number): Promise<StoredEntry>;
  addEntry(book: string, fields: NewEntry): Promise<StoredEntry>;
  updateEntry(book: string, uid: number, update: EntryUpdate, options?: CallOptions): Promise<StoredEntry>;
  deleteEntry(book: string, uid: number): Promise<unknown>;
  entryHistory(book: string, uid: number): Promise<EntryVersion[]>;
  restoreVersion(book: string, uid: number, versionId: number): Promise<unknown>;
  batch(operations: readonly Operation[], options?: CallOptions): Promise<TakenStep>;
  undoStep(stepId: number, force?: boolean, options?: CallOptions): Promise<TakenStep>;
}
