import type { Router } from 'express';
import { errorMessage } from '../shared/errors/error-message';
import { loadDriver } from './drivers/load-driver';
import { mountPlugin } from './plugin';

export const info = { id: 'roleforge', name: 'RoleForge', description: 'Stores the lore library.' };

let unmount: (() => void) | undefined;

export async function init(router: Router): Promise<void> {
  try {
    unmount = mountPlugin(router, await loadDriver());
  } catch (error) {
    console.error(`[RoleForge] The plugin could not start: ${errorMessage(error)}`);
  }
}

export function exit(): void {
  unmount?.();
}
