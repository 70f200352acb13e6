import path from 'node:path';
import type { Request } from 'express';
import { NO_ANSWER, unreachable } from '../../shared/contract/no-answer';
import type { Core } from '../../shared/core/core';
import { msg } from '../../shared/errors/message';
import { Refusal } from '../../shared/errors/refusal';
import type { EventBus } from './event-bus';

/** What the routes need of an account. */
export interface ServedAccount extends Core {
  readonly events: EventBus;
  cancelJob(jobId: string): void;
  /** Ends the event streams and closes the database. Never rejects. */
  close(): Promise<void>;
}

export type OpenAccount = (folder: string) => ServedAccount;

/** What SillyTavern's login puts on a request. */
type SignedIn = Request & { user?: { directories?: { root?: string } } };

/** The SillyTavern accounts that have made a request. An account can be reached only through its own request. */
export class Accounts {
  readonly #open: OpenAccount;
  readonly #byFolder = new Map<string, ServedAccount>();
  #isClosed = false;

  constructor(open: OpenAccount) {
    this.#open = open;
  }

  of(request: SignedIn): ServedAccount {
    const root = request.user?.directories?.root;
    if (!root) throw new Refusal('invalid', msg`Sign in to SillyTavern first.`, { code: NO_ANSWER.signedOut });
    // SillyTavern goes on taking requests until its plugins have closed. The page retries these, as with a server that is down.
    if (this.#isClosed) throw unreachable(msg`SillyTavern is shutting down.`);
    const folder = path.resolve(root, 'roleforge');
    const account = this.#byFolder.get(folder) ?? this.#open(folder);
    this.#byFolder.set(folder, account);
    return account;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#byFolder.values()].map((account) => account.close()));
  }
}
