import path from 'node:path';
import type { Request } from 'express';
import { Refusal } from '../../shared/errors/refusal';
import type { Driver } from '../drivers/driver';
import { guarded } from '../host/log';
import { Account } from './account';

/** What SillyTavern's login puts on a request. */
type SignedIn = Request & { user?: { directories?: { root?: string } } };

/** The SillyTavern accounts that have made a request. An account can be reached only through its own request. */
export class Accounts {
  readonly #driver: Driver;
  readonly #byFolder = new Map<string, Account>();

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  of(request: SignedIn): Account {
    const root = request.user?.directories?.root;
    if (!root) throw new Refusal('invalid', 'Sign in to SillyTavern first.', { code: 'signed-out' });
    const folder = path.resolve(root, 'roleforge');
    const account = this.#byFolder.get(folder) ?? new Account(folder, this.#driver);
    this.#byFolder.set(folder, account);
    account.storage.releaseIfLost();
    return account;
  }

  close(): void {
    for (const account of this.#byFolder.values()) guarded('closing a library', () => account.close());
    this.#byFolder.clear();
  }
}
