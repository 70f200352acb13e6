import type { Handlers } from '../routing/handler';
import { emptyTrash, removeFromTrash, restoreFromTrash, restoreMany } from './trash';
import { listTrash } from './trash-rows';
import { trashBook } from './trashed-books';
import { trashCampaign, trashFragment, trashWorld } from './trashed-worlds';

export const trashHandlers = {
  deleteBook: ({ params }, context) => trashBook(context, params.uuid),
  deleteWorld: ({ params }, context) => trashWorld(context, params.id),
  deleteCampaign: ({ params }, context) => trashCampaign(context, params.id),
  deleteFragment: ({ params }, context) => trashFragment(context, params.id),
  listTrash: ({ query }, { db }) => listTrash(db, query),
  restoreFromTrash: ({ params }, context) => restoreFromTrash(context, params.id),
  restoreManyFromTrash: ({ body }, context) => ({ restored: restoreMany(context, body) }),
  removeFromTrash: ({ params }, context) => removeFromTrash(context, params.id),
  emptyTrash: (_, context) => ({ removed: emptyTrash(context) }),
} satisfies Partial<Handlers>;
