import type { Router } from 'express';
import { mountPlugin } from './plugin';
import { RemoteAccount } from './worker/remote-account';

export const info = { id: 'roleforge', name: 'RoleForge', description: 'Stores the lore library.' };

const WORKER = new URL('core-process.mjs', import.meta.url);

let unmount: (() => Promise<void>) | undefined;

export function init(router: Router): void {
  unmount = mountPlugin(router, (folder) => new RemoteAccount(WORKER, folder));
}

export async function exit(): Promise<void> {
  await unmount?.();
}
