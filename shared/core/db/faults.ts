import type { STORAGE_FAULTS } from '../../contract/backup-routes';
import { Refusal } from '../../errors/refusal';

/** The library as a whole cannot be opened. */
export class StorageFault extends Refusal {
  declare readonly code: (typeof STORAGE_FAULTS)[number];

  constructor(code: StorageFault['code'], message: string) {
    super('conflict', message, { code });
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
