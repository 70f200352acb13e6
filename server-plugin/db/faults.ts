import type { STORAGE_FAULTS } from '../../shared/contract/backup-routes';
import { Refusal } from '../../shared/errors/refusal';

/** The library as a whole cannot be opened. */
export class StorageFault extends Refusal {
  declare readonly code: (typeof STORAGE_FAULTS)[number];

  constructor(code: StorageFault['code'], message: string) {
    super('conflict', message, { code });
  }
}
