import { maxBy } from 'lodash-es';
import { Refusal } from '../../errors/refusal';
import { writeBook } from '../../formats/write-book';
import type { Book } from '../../lore/book';
import { findBook, getBook, listBooks, refuseIfLinked } from '../books/book-rows';
import { storeBook } from '../books/books';
import type { Database } from '../db/database';
import type { CoreContext } from '../ports/context';
import { loadReaders } from '../readers/load-readers';
import type { Handlers } from '../routing/handler';
import { previewUpdate, updateInPlace } from './update-from-file';

function unlinkedBook(db: Database, uuid: string): Book {
  const book = getBook(db, uuid);
  refuseIfLinked(book);
  return book;
}

function latestBookNamed(db: Database, name: string): string | undefined {
  const sameName = listBooks(db).filter((book) => book.name === name && book.link === null);
  return maxBy(sameName, 'updatedAt')?.uuid;
}

async function readUpload({ job }: CoreContext, bytes: Uint8Array, filename: string) {
  job.begin('reading');
  const { readBook } = await loadReaders();
  return readBook(bytes, filename);
}

export const importExportHandlers = {
  importBook: async ({ query, body }, context) => {
    const { book, format, warnings } = await readUpload(context, body, query.filename);
    return () => {
      const { uuid, name, entryCount } = storeBook(context, { ...book, name: query.name ?? book.name });
      return { uuid, name, entryCount, format, warnings };
    };
  },

  previewImport: async ({ query, body }, context) => {
    const file = await readUpload(context, body, query.filename);
    const { book, format, warnings } = file;
    const { db, job } = context;
    job.begin('checking');
    const uuid = query.against ?? latestBookNamed(db, book.name);
    const current = uuid === undefined ? undefined : unlinkedBook(db, uuid);
    const existing = current ? { book: findBook(db, current.uuid), diff: previewUpdate(current, file) } : null;
    return { name: book.name, entryCount: book.entries.length, format, warnings, existing };
  },

  updateFromFile: async ({ params: { uuid }, query, body }, context) => {
    const file = await readUpload(context, body, query.filename);
    const { format, warnings } = file;
    return () => {
      const current = unlinkedBook(context.db, uuid);
      if (query.baseRevision !== undefined && query.baseRevision !== current.revision) {
        const message = `"${current.name}" has changed since it was compared with the file. Compare them again.`;
        throw new Refusal('conflict', message, { code: 'stale-book' });
      }
      return { uuid, format, warnings, ...updateInPlace(context, current, file, query.keepMissing) };
    };
  },

  exportBook: ({ params, query }, { db, job }) => {
    job.begin('reading');
    const book = unlinkedBook(db, params.uuid);
    job.begin('writing');
    const file = writeBook(book, query.format);
    job.throwIfCancelled();
    return file;
  },
} satisfies Partial<Handlers>;
