import { memoize } from 'lodash-es';
import type { Operation } from '../../../shared/contract/subjects/entry-routes';
import type { Backend } from '../../backend/backend';
import { isNativeId } from '../book-id';
import type { Library } from '../library';
import type { BookStore } from './book-store';
import { coreStore } from './core-store';
import { MixedSteps } from './mixed-steps';
import { NativeStore } from './native-store';
import { PageSteps } from './page-steps';

export interface Services {
  readonly backend: Backend;
  readonly library: Library;
}

export interface BookEdits extends BookStore {
  /** For what only a native book has. */
  readonly native: NativeStore;
}

const booksOf = (operation: Operation) => ('to' in operation ? [operation.book, operation.to] : [operation.book]);

function createBookEdits({ backend, library }: Services): BookEdits {
  const steps = new PageSteps();
  const core = coreStore(backend);
  const native = new NativeStore(library, steps);
  const storeOf = (book: string): BookStore => (isNativeId(book) ? native : core);
  const edits: BookEdits = {
    native,
    updateBook: (book, ...rest) => storeOf(book).updateBook(book, ...rest),
    getEntry: (book, ...rest) => storeOf(book).getEntry(book, ...rest),
    addEntry: (book, ...rest) => storeOf(book).addEntry(book, ...rest),
    updateEntry: (book, ...rest) => storeOf(book).updateEntry(book, ...rest),
    deleteEntry: (book, ...rest) => storeOf(book).deleteEntry(book, ...rest),
    entryHistory: (book, ...rest) => storeOf(book).entryHistory(book, ...rest),
    restoreVersion: (book, ...rest) => storeOf(book).restoreVersion(book, ...rest),
    undoStep: (stepId, ...rest) => (stepId < 0 ? native : core).undoStep(stepId, ...rest),
    batch(operations, options) {
      const books = [...new Set(operations.flatMap(booksOf))];
      if (!books.some(isNativeId)) return core.batch(operations, options);
      return books.length === 1 ? native.batch(operations) : mixed.batch(operations);
    },
  };
  const mixed = new MixedSteps(edits, native, library, steps);
  return edits;
}

/** The one way to change a book's entries, wherever the book is stored. */
export const bookEdits: (services: Services) => BookEdits = memoize(createBookEdits, ({ library }) => library);
