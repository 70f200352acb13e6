import { Account } from '../../../server-plugin/accounts/account';
import { EventBus } from '../../../server-plugin/accounts/event-bus';
import { CoreContext } from '../../../shared/core/ports/context';

/** A library on disk, as the context that the core's functions take, with its `storage` and a `close`. */
export function openAccount(folder, driver) {
  const account = new Account(folder, driver, { events: new EventBus(), isCancelled: () => false });
  return Object.assign(new CoreContext(account.ports), { storage: account.storage, close: () => account.close() });
}
