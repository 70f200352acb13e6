import { randomUUID } from 'node:crypto';
import { routes } from '../../shared/contract/routes';
import { type Core, createCore } from '../../shared/core/core';
import type { CorePorts } from '../../shared/core/ports/ports';
import type { Driver } from '../drivers/driver';
import { guarded, logError } from '../host/log';
import { readPdf } from '../pdf/read-pdf';
import { diskPorts } from '../ports/disk';
import { zlibGzip } from '../ports/gzip';
import { timedPatterns } from '../ports/timed-patterns';
import { worldInfoReader } from '../ports/world-info';
import { Storage } from '../storage/storage';

/** One SillyTavern account's core, with the folder that it runs over. It lives in the account's worker thread. */
export class Account {
  readonly storage: Storage;
  readonly ports: CorePorts;
  readonly core: Core;

  constructor(folder: string, driver: Driver, callers: Pick<CorePorts, 'events' | 'isCancelled'>) {
    this.storage = new Storage(folder, driver);
    this.ports = {
      ...diskPorts(this.storage),
      ...callers,
      gzip: zlibGzip,
      now: () => Date.now(),
      newUuid: randomUUID,
      log: logError,
      readPdf,
      readWorldInfo: worldInfoReader(folder),
      createPatternRunner: timedPatterns,
    };
    const core = createCore(this.ports);
    this.core = {
      handle: (request, signal) => {
        if (request.path === routes.health.path) return core.handle(request, signal);
        guarded('checking the lock', () => this.storage.releaseIfLost());
        return this.storage.keepOpenDuring(() => core.handle(request, signal));
      },
    };
  }

  close(): void {
    this.storage.close();
  }
}
