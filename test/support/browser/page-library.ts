import fs from 'node:fs';
import path from 'node:path';
import type { Page, Worker } from '@playwright/test';
import type { Host } from '../host/host';
import type { Tavern } from './tavern';

/** Matches the address of SQLite's binary and of the worker that runs it. */
export const CORE_FILES = /sqlite3\.wasm|\/chunks\/(core|connect-core)-/;

export const coreWorkers = (page: Page): Worker[] => page.workers().filter((worker) => CORE_FILES.test(worker.url()));

/** The paths of the account's files, all of which are the page library's in a test. */
export function libraryFiles(host: Host): string[] {
  const folder = path.join(host.accountFolder(), 'user/files');
  return fs.readdirSync(folder).map((name) => path.join(folder, name));
}

/** Leaves SillyTavern, and clears everything but the cookies. */
export async function clearBrowserStorage({ page }: Tavern): Promise<void> {
  const { origin } = new URL(page.url());
  await page.goto('about:blank');
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb,local_storage,cache_storage' });
  await devTools.detach();
}

/** Makes the account one that has never had a library. Call `tavern.load()` next. */
export async function removePageLibrary(tavern: Tavern): Promise<void> {
  await clearBrowserStorage(tavern);
  for (const file of libraryFiles(tavern.host)) fs.rmSync(file);
  const settingsFile = path.join(tavern.host.accountFolder(), 'settings.json');
  const settings = JSON.parse(fs.readFileSync(settingsFile, 'utf8'));
  settings.extension_settings.character_attachments = {};
  fs.writeFileSync(settingsFile, JSON.stringify(settings));
}
