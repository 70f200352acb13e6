import type { Handlers } from '../routing/handler';
import { emptyTrash, listTrash, removeFromTrash, restoreFromTrash, restoreMany, trashBook } from './trash';

export const trashHandlers = {
  deleteBook: ({ params }, context) => trashBook(context, params.uuid),
  listTrash: ({ query }, { db }) => listTrash(db, query),
  restoreFromTrash: ({ params }, context) => restoreFromTrash(context, params.id),
  restoreManyFromTrash: ({ body }, context) => ({ restored: restoreMany(context, body) }),
  removeFromTrash: ({ params }, context) => removeFromTrash(context, params.id),
  emptyTrash: (_, context) => ({ removed: emptyTrash(context) }),
} satisfies Partial<Handlers>;
