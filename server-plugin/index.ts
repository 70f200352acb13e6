import type { Router } from 'express';
import { mountPlugin } from './plugin';
import { endIdleWorkers, IDLE_AFTER_MS } from './worker/idle-workers';
import { RemoteAccount } from './worker/remote-account';

export const info = { id: 'roleforge', name: 'RoleForge', description: 'Stores the lore library.' };

const WORKER = new URL('core-process.mjs', import.meta.url);

let unmount: (() => Promise<void>) | undefined;

export function init(router: Router): void {
  const accounts: RemoteAccount[] = [];
  setInterval(() => endIdleWorkers(accounts), IDLE_AFTER_MS).unref();
  unmount = mountPlugin(router, (folder) => {
    const account = new RemoteAccount(WORKER, folder);
    accounts.push(account);
    return account;
  });
}

export async function exit(): Promise<void> {
  await unmount?.();
}
