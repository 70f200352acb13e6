import { randomUUID } from 'node:crypto';
import { type Core, createCore } from '../../shared/core/core';
import type { Ports } from '../../shared/core/ports/ports';
import type { Driver } from '../drivers/driver';
import { logError } from '../host/log';
import { readPdf } from '../pdf/read-pdf';
import { diskPorts } from '../ports/disk';
import { zlibGzip } from '../ports/gzip';
import { timedPatterns } from '../ports/timed-patterns';
import { Storage } from '../storage/storage';
import { EventBus } from './event-bus';

/** One SillyTavern account's core, with the folder and the event streams that it runs over. */
export class Account {
  readonly storage: Storage;
  readonly events = new EventBus();
  readonly ports: Ports;
  readonly core: Core;

  constructor(folder: string, driver: Driver) {
    this.storage = new Storage(folder, driver);
    this.ports = {
      ...diskPorts(this.storage),
      events: this.events,
      gzip: zlibGzip,
      now: () => Date.now(),
      newUuid: randomUUID,
      log: logError,
      readPdf,
      createPatternRunner: timedPatterns,
    };
    const core = createCore(this.ports);
    this.core = { handle: (request, signal) => this.storage.keepOpenDuring(() => core.handle(request, signal)) };
  }

  close(): void {
    this.events.close();
    this.storage.close();
  }
}
