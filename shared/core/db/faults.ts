import type { Snapshot, STORAGE_FAULTS } from '../../contract/subjects/backup-routes';
import type { DISK_FAULTS } from '../../contract/subjects/space-routes';
import { msg, type Translatable } from '../../errors/message';
import { Refusal } from '../../errors/refusal';

/** The library as a whole cannot be opened. */
export class StorageFault extends Refusal {
  declare readonly code: (typeof STORAGE_FAULTS)[number];

  constructor(code: StorageFault['code'], message: Translatable) {
    super('conflict', message, { code });
  }
}

/** `problem` is a sentence that says what is damaged or missing. */
export function damagedLibrary(problem: Translatable, snapshots: readonly Snapshot[]): StorageFault {
  const from = snapshots.length > 0 ? msg`the newest snapshot or a backup` : msg`a backup`;
  return new StorageFault('database-damaged', msg`${problem} Restore ${from}, or start with an empty library.`);
}

const DISK_MESSAGES: Record<DiskFault['code'], Translatable> = {
  'disk-full': msg`The server's disk is full, so RoleForge cannot save. Free some space on it.`,
  'disk-read-only': msg`The server's disk is read-only, or SillyTavern may not write to its data folder, so RoleForge cannot save.`,
  'disk-failed': msg`The server's disk reported an error. It may be full, over its quota, or failing.`,
};

/** The server's disk did not take a write. The library is as it was, and can be read. */
export class DiskFault extends Refusal {
  declare readonly code: (typeof DISK_FAULTS)[number];

  constructor(code: DiskFault['code']) {
    super('disk-full', DISK_MESSAGES[code], { code });
  }
}

/** Why `open` cannot give the library's database, or `undefined` if it can. */
export function faultOf(open: () => unknown): StorageFault | undefined {
  try {
    open();
    return undefined;
  } catch (error) {
    if (error instanceof StorageFault) return error;
    throw error;
  }
}
