import { BACKUP_EXTENSION } from '../../shared/contract/backup-routes';
import { routes } from '../../shared/contract/routes';
import { writeBackup } from '../backup/backup-file';
import { restoreBackup, restoreSnapshot, startEmpty } from '../backup/restore';
import { emptyTrash, listTrash, removeFromTrash, restoreFromTrash } from '../store/trash';
import { startDownload } from './download';
import { uploadOf } from './input';
import type { Serve } from './serve';

export function serveSafekeeping(serve: Serve): void {
  serve(routes.listTrash, ({ query }, { db }) => listTrash(db, query));
  serve(routes.restoreFromTrash, ({ params }, account) => restoreFromTrash(account, params.id));
  serve(routes.removeFromTrash, ({ params }, account) => removeFromTrash(account, params.id));
  serve(routes.emptyTrash, (_, account) => ({ removed: emptyTrash(account) }));

  serve.raw(routes.downloadBackup, (_request, response, { storage }) => {
    const snapshot = storage.snapshots.take(storage.db, 'automatic');
    startDownload(
      response,
      `roleforge-${snapshot.takenAt.slice(0, 10)}${BACKUP_EXTENSION}`,
      'application/octet-stream',
    );
    // It is compressed already.
    response.setHeader('Cache-Control', 'no-store, no-transform');
    return writeBackup(storage, snapshot, response);
  });
  serve.raw(routes.restoreBackup, async (request, response, account) => {
    response.json(await restoreBackup(account, uploadOf(request)));
  });

  serve(routes.restoreSnapshot, ({ params }, account) => restoreSnapshot(account, params.id));
  serve(routes.startEmpty, (_, account) => startEmpty(account));
  serve(routes.takeSnapshot, (_, { storage }) => storage.snapshots.take(storage.db, 'manual'));
  serve(routes.storageState, (_, { storage }) => {
    const fault = storage.fault();
    return { fault: fault ? { code: fault.code, message: fault.message } : null, snapshots: storage.snapshots.list() };
  });
}
