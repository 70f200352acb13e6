/**
 * Browser tests import `test` and `expect` from here; `test/e2e/smoke.spec.ts` is the example.
 *
 *   test('…', async ({ tavern, page, api, model }) => {
 *     await api.post('/lorebooks', { name: 'Harbour' });   // the core's routes, in either home; a Buffer is sent as a file
 *     model.reply = 'The ferry is late.';                  // or a function of the request
 *     const request = await tavern.say('Hello.');          // what reached the model: .text, .messages, .raw
 *   });
 *
 * A worker's tests share one SillyTavern and one tab. Each starts on a fresh chat between Wren and Marlow, with an empty
 * library, no global book and default settings. Characters that a test adds stay, so give them names of their own.
 * `test.use({ hostOptions: { accounts: ['guest'] } })` at the top of a file gives it a host of its own, which takes about 15 s.
 * `startHost` is a server without a browser, and `withTavern` serves scripts that are not tests.
 */
import { test as base } from '@playwright/test';
import { reset } from './browser/reset';
import { type TabOptions, Tavern } from './browser/tavern';
import type { Api } from './host/api';
import { type Host, type HostOptions, startHost } from './host/host';
import type { Model } from './host/model';

export { expect } from '@playwright/test';

interface PerTest {
  tavern: Tavern;
  api: Api;
  model: Model;
}

interface PerWorker {
  hostOptions: HostOptions;
  tabOptions: TabOptions;
  host: Host;
  sharedTab: { tavern: Tavern; lastFile?: string };
}

/** The first boot after an install compiles SillyTavern's libraries. */
const SLOW_START = { scope: 'worker', timeout: 240_000 } as const;

export const test = base.extend<PerTest, PerWorker>({
  hostOptions: [{}, { scope: 'worker', option: true }],
  tabOptions: [{}, { scope: 'worker', option: true }],
  host: [
    async ({ hostOptions }, use) => {
      const host = await startHost(hostOptions);
      await use(host);
      await host.close();
    },
    SLOW_START,
  ],
  sharedTab: [
    async ({ browser, host, tabOptions }, use) => use({ tavern: await Tavern.open(browser, host, tabOptions) }),
    SLOW_START,
  ],
  tavern: async ({ sharedTab }, use, testInfo) => {
    const { tavern } = sharedTab;
    // Panels remember their last tab and view until a reload, which no other file should have to know.
    if (sharedTab.lastFile) {
      tavern.needsReload ||= sharedTab.lastFile !== testInfo.file;
      await reset(tavern);
    }
    sharedTab.lastFile = testInfo.file;
    await use(tavern);
    if (testInfo.status === testInfo.expectedStatus) return;
    await testInfo.attach('page errors', { body: tavern.errors.join('\n') });
    await testInfo.attach('server log', { body: tavern.host.server.log.split('to open SillyTavern').at(-1) });
  },
  page: ({ tavern }, use) => use(tavern.page),
  api: ({ tavern }, use) => use(tavern.api),
  model: ({ tavern }, use) => use(tavern.model),
});
