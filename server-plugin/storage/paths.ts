import path from 'node:path';

export const DATABASE_NAME = 'lorebooks.db';

/** The paths in an account's `roleforge/` folder. */
export function storagePaths(folder: string) {
  return {
    folder,
    database: path.join(folder, DATABASE_NAME),
    owner: path.join(folder, 'owner.json'),
    files: path.join(folder, 'files'),
    snapshots: path.join(folder, 'snapshots'),
    damaged: path.join(folder, 'damaged'),
    /** Libraries that are being checked for a restore, and the database while it is compacted. */
    scratch: path.join(folder, 'scratch'),
  } as const;
}

export type StoragePaths = ReturnType<typeof storagePaths>;

/** A time as part of a file name that sorts by it: `2031-05-04T10-20-30-400Z`. */
export const timeInName = (time: Date): string => time.toISOString().replace(/[:.]/g, '-');
