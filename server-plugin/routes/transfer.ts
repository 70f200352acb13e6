import { maxBy } from 'lodash-es';
import { routes } from '../../shared/contract/routes';
import { Refusal } from '../../shared/errors/refusal';
import { readBook } from '../../shared/formats/read-book';
import { writeBook } from '../../shared/formats/write-book';
import type { Book } from '../../shared/lore/book';
import type { Database } from '../db/database';
import { findBook, getBook, listBooks, refuseIfLinked } from '../store/book-rows';
import { previewUpdate, updateInPlace } from '../store/book-update';
import { storeBook } from '../store/books';
import { deduplicate } from '../store/once';
import type { Serve } from './serve';

function unlinkedBook(db: Database, uuid: string): Book {
  const book = getBook(db, uuid);
  refuseIfLinked(book);
  return book;
}

function latestBookNamed(db: Database, name: string): string | undefined {
  const namesakes = listBooks(db).filter((book) => book.name === name && book.link === null);
  return maxBy(namesakes, 'updatedAt')?.uuid;
}

export function serveTransfer(serve: Serve): void {
  serve(routes.importBook, async ({ query, body }, account) => {
    const { book, format, warnings } = await readBook(body, query.filename);
    return deduplicate(account.db, 'import', query.requestId, () => {
      const { uuid, name, entryCount } = storeBook(account, { ...book, name: query.name ?? book.name });
      return { uuid, name, entryCount, format, warnings };
    });
  });

  serve(routes.previewImport, async ({ query, body }, { db }) => {
    const { book, format, warnings } = await readBook(body, query.filename);
    const uuid = query.against ?? latestBookNamed(db, book.name);
    const current = uuid === undefined ? undefined : unlinkedBook(db, uuid);
    const existing = current ? { book: findBook(db, current.uuid), diff: previewUpdate(current, book) } : null;
    return { name: book.name, entryCount: book.entries.length, format, warnings, existing };
  });

  serve(routes.updateFromFile, async ({ params: { uuid }, query, body }, account) => {
    const { book, format, warnings } = await readBook(body, query.filename);
    return deduplicate(account.db, `update ${uuid} from a file`, query.requestId, () => {
      const current = unlinkedBook(account.db, uuid);
      if (query.baseRevision !== undefined && query.baseRevision !== current.revision) {
        const message = `"${current.name}" has changed since it was compared with the file. Compare them again.`;
        throw new Refusal('conflict', message, { code: 'stale-book' });
      }
      return { uuid, format, warnings, ...updateInPlace(account, current, book, query.keepMissing) };
    });
  });

  serve(routes.exportBook, ({ params, query }, { db }) => writeBook(unlinkedBook(db, params.uuid), query.format));
}
