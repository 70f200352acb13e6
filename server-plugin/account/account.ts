import type { EventName, Events } from '../../shared/contract/events';
import type { Database } from '../db/database';
import type { Driver } from '../db/driver';
import { Storage } from '../db/storage';
import { EventBus } from './event-bus';
import { Files } from './files';

/** All that RoleForge keeps for one SillyTavern account. */
export class Account {
  readonly storage: Storage;
  readonly files: Files;
  readonly events = new EventBus();

  constructor(folder: string, driver: Driver) {
    this.storage = new Storage(folder, driver);
    this.files = new Files(this.storage);
  }

  /** Opened on first use. Ask again after an `await`: a restore may have replaced it meanwhile. */
  get db(): Database {
    return this.storage.db;
  }

  /** Tells the account's open pages of a change, once the running transaction has committed. */
  announce<Name extends EventName>(name: Name, payload: Events[Name]): void {
    this.db.afterCommit(() => this.events.send(name, payload));
  }

  close(): void {
    this.events.close();
    this.storage.close();
  }
}
