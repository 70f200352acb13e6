import { isEqual } from 'lodash-es';
import { routes } from '../../shared/contract/routes';
import { Refusal } from '../../shared/errors/refusal';
import { bookUses } from '../store/assignments';
import { bookChanges, getBook, listBooks } from '../store/book-rows';
import { createBook, deleteBook, duplicateBook, updateBook } from '../store/books';
import { compactBookJson } from '../store/compact-book';
import { deduplicate } from '../store/once';
import { sendJson } from './json-answer';
import type { Serve } from './serve';

export function serveBooks(serve: Serve): void {
  serve(routes.listBooks, (_, { db }) => listBooks(db));
  serve(routes.getBook, ({ params }, { db }) => getBook(db, params.uuid));
  serve.raw(routes.getCompactBook, ({ params }, response, { db }) =>
    sendJson(response, compactBookJson(db, params.uuid ?? '')),
  );
  serve(routes.bookUses, ({ params }, { db }) => bookUses(db, params.uuid));
  serve(routes.bookChanges, ({ params, query }, { db }) => bookChanges(db, params.uuid, query.since));
  serve(routes.updateBook, ({ params, body }, account) => updateBook(account, params.uuid, body));
  serve(routes.deleteBook, ({ params }, account) => deleteBook(account, params.uuid));

  serve(routes.createBook, ({ body }, account) => {
    const uuid = deduplicate(account.db, 'create book', body.requestId, () => createBook(account, body).uuid);
    return getBook(account.db, uuid);
  });

  serve(routes.duplicateBook, ({ params: { uuid }, body }, account) =>
    deduplicate(account.db, `duplicate ${uuid}`, body.requestId, () => duplicateBook(account, uuid, body.name)),
  );

  serve(routes.putBook, ({ params: { uuid }, body }, account) => {
    // A book that was fetched can be sent back, but an edit to its entries must not be dropped in silence.
    if (body.entries && !isEqual(body.entries, getBook(account.db, uuid).entries)) {
      throw new Refusal('invalid', 'entries: these differ from the stored ones. Change them through the entry routes.');
    }
    updateBook(account, uuid, body);
    return getBook(account.db, uuid);
  });
}
