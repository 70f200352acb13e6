import { Account } from '../../server-plugin/accounts/account';
import type { OpenAccount } from '../../server-plugin/accounts/accounts';
import { EventBus } from '../../server-plugin/accounts/event-bus';
import type { Driver } from '../../server-plugin/drivers/driver';
import { guarded } from '../../server-plugin/host/log';

/** Runs each account's core on the caller's thread, which needs no build and closes at once. */
export function onSameThread(driver: Driver): OpenAccount {
  return (folder) => {
    const events = new EventBus();
    const cancelled = new Set<string>();
    const account = new Account(folder, driver, { events, isCancelled: (jobId) => cancelled.has(jobId) });
    return {
      events,
      handle: account.core.handle,
      cancelJob: (jobId) => void cancelled.add(jobId),
      async close() {
        events.close();
        guarded('closing a library', () => account.close());
      },
    };
  };
}
