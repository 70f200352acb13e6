import { isEqual } from 'lodash-es';
import { Refusal } from '../../errors/refusal';
import { deduplicate } from '../db/deduplicate';
import { EncodedJson, type Handlers } from '../routing/handler';
import { bookChanges, getBook, listBooks } from './book-rows';
import { createBook, duplicateBook, updateBook } from './books';
import { compactBookJson } from './compact-book';
import { renameCharacter } from './rename-character';

export const bookHandlers = {
  listBooks: (_, { db }) => listBooks(db),
  getBook: ({ params }, { db }) => getBook(db, params.uuid),
  getCompactBook: ({ params }, { db }) => new EncodedJson(compactBookJson(db, params.uuid)),
  bookChanges: ({ params, query }, { db }) => bookChanges(db, params.uuid, query.since),
  updateBook: ({ params, body }, context) => updateBook(context, params.uuid, body),
  renameCharacter: ({ body }, context) => ({ entries: renameCharacter(context, body.from, body.to) }),

  createBook: ({ body }, context) => {
    const uuid = deduplicate(context.db, 'create book', body.requestId, () => createBook(context, body).uuid);
    return getBook(context.db, uuid);
  },

  duplicateBook: ({ params: { uuid }, body }, context) =>
    deduplicate(context.db, `duplicate ${uuid}`, body.requestId, () => duplicateBook(context, uuid, body.name)),

  putBook: ({ params: { uuid }, body }, context) => {
    // A fetched book may be sent back whole. This route does not write entries, so it refuses edited ones.
    if (body.entries && !isEqual(body.entries, getBook(context.db, uuid).entries)) {
      throw new Refusal('invalid', 'entries: these differ from the stored ones. Change them through the entry routes.');
    }
    updateBook(context, uuid, body);
    return getBook(context.db, uuid);
  },
} satisfies Partial<Handlers>;
