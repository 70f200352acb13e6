import { BACKUP_EXTENSION } from '../../contract/backup-routes';
import { faultOf } from '../db/faults';
import type { Handlers } from '../routing/handler';
import { packBackup } from './backup-file';
import { restoreBackup, restoreSnapshot, startEmpty } from './restore';

export const backupHandlers = {
  downloadBackup: async (_, context) => {
    const snapshot = context.ports.snapshots.take('automatic');
    return {
      filename: `roleforge-${snapshot.takenAt.slice(0, 10)}${BACKUP_EXTENSION}`,
      contentType: 'application/octet-stream',
      bytes: await packBackup(context, snapshot),
    };
  },
  restoreBackup: ({ body }, context) => restoreBackup(context, body),

  takeSnapshot: (_, { ports }) => ports.snapshots.take('manual'),
  restoreSnapshot: ({ params }, context) => restoreSnapshot(context, params.id),
  startEmpty: (_, context) => startEmpty(context),
  storageState: (_, context) => {
    const fault = faultOf(() => context.db);
    const snapshots = context.ports.snapshots.list();
    return { fault: fault ? { code: fault.code, message: fault.message } : null, snapshots };
  },
} satisfies Partial<Handlers>;
