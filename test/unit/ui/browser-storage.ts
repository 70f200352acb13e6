import { onTestFinished, vi } from 'vitest';
import { loadDrafts } from '../../../client-extension/ui/drafts/drafts';

/** As in a browser, the stored names are its own keys. */
export class BrowserStorage {
  getItem(name) {
    return this[name] ?? null;
  }
  setItem(name, value) {
    this[name] = value;
  }
  removeItem(name) {
    delete this[name];
  }
}

/** Gives the test an empty browser. Returns a function that loads the page anew, with only what that browser kept. */
export function aBrowser() {
  vi.stubGlobal('localStorage', new BrowserStorage());
  const lifetime = new window.AbortController();
  onTestFinished(() => lifetime.abort());
  const reload = (account = 'wren') => loadDrafts(account, lifetime.signal);
  reload();
  return reload;
}
