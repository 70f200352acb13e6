import { routes } from '../../shared/contract/routes';
import { emptyTrash, listTrash, removeFromTrash, restoreFromTrash } from '../store/trash';
import type { Serve } from './serve';

export function serveSafekeeping(serve: Serve): void {
  serve(routes.listTrash, ({ query }, { db }) => listTrash(db, query));
  serve(routes.restoreFromTrash, ({ params }, account) => restoreFromTrash(account, params.id));
  serve(routes.removeFromTrash, ({ params }, account) => removeFromTrash(account, params.id));
  serve(routes.emptyTrash, (_, account) => ({ removed: emptyTrash(account) }));

  serve(routes.takeSnapshot, (_, { storage }) => storage.snapshots.take(storage.db, 'manual'));
  serve(routes.storageState, (_, { storage }) => {
    const fault = storage.fault();
    return { fault: fault ? { code: fault.code, message: fault.message } : null, snapshots: storage.snapshots.list() };
  });
}
