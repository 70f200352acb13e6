import type { Router } from 'express';
import { mountPlugin } from './plugin';
import { AccountThread } from './thread/account-thread';

export const info = { id: 'roleforge', name: 'RoleForge', description: 'Stores the lore library.' };

const WORKER = new URL('worker.mjs', import.meta.url);

let unmount: (() => Promise<void>) | undefined;

export function init(router: Router): void {
  unmount = mountPlugin(router, (folder) => new AccountThread(WORKER, folder));
}

export async function exit(): Promise<void> {
  await unmount?.();
}
