// What the library costs with the extension alone, beside the plugin. `ENTRIES=N` changes the size of the book.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import type { Request } from '@playwright/test';
import { playWith, stopDryRuns } from '../support/browser/lore';
import { CORE_FILES, clearBrowserStorage, libraryFiles } from '../support/browser/page-library';
import { type Tavern, withTavern } from '../support/browser/tavern';
import { addStopwatch, play } from './lore-step/stopwatch';
import { largeBook, median, messagesFor } from './lore-step/workload';

const SIZE = Number(process.env.ENTRIES ?? 10_000);
const EDITS = 30;
const GENERATIONS = 8;
/** Longer than the pause after which SillyTavern saves its settings, so that such a save counts for what caused it. */
const QUIET_MS = 1500;

const kb = (bytes: number) => `${(bytes / 1000).toFixed(1)} KB`;
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const matching = (requests: Request[], pattern: RegExp) => requests.filter((request) => pattern.test(request.url()));
const uploaded = (requests: Request[]) => sum(requests.map((request) => request.postDataBuffer()?.length ?? 0));
const downloaded = async (requests: Request[]) =>
  sum(await Promise.all(requests.map(async (request) => Math.max(0, (await request.sizes()).responseBodySize))));

/** The requests of the page and its workers that were answered during `act`, or soon after it. */
async function requestsOf({ page }: Tavern, act: () => Promise<unknown>, quietMs = QUIET_MS): Promise<Request[]> {
  const requests: Request[] = [];
  const note = (request: Request) => requests.push(request);
  page.on('requestfinished', note);
  await act();
  await page.waitForTimeout(quietMs);
  page.off('requestfinished', note);
  return requests;
}

/** The longest time for which the page ran no timer during `act`, whoever caused it, and how long `act` took. */
async function freezeDuring({ page }: Tavern, act: () => Promise<unknown>): Promise<string> {
  await page.waitForTimeout(QUIET_MS);
  await page.evaluate(() => {
    let last = performance.now();
    globalThis.freezeMs = 0;
    globalThis.freezeTimer = setInterval(() => {
      globalThis.freezeMs = Math.max(globalThis.freezeMs, performance.now() - last);
      last = performance.now();
    }, 4);
  });
  const start = performance.now();
  await act();
  const tookMs = performance.now() - start;
  await page.waitForTimeout(100);
  const freezeMs = await page.evaluate(() => clearInterval(globalThis.freezeTimer) ?? globalThis.freezeMs);
  return `${Math.round(freezeMs)} ms of ${Math.round(tookMs)}`;
}

async function measureNonUser(tavern: Tavern) {
  const atStart = matching(await requestsOf(tavern, () => tavern.reload()), /\/roleforge\/dist\/.*\.js$/);
  const urls = [...new Set(atStart.map((request) => request.url()))];
  const scripts = await Promise.all(urls.map(async (url) => (await tavern.page.request.get(url)).body()));
  const playing = await requestsOf(tavern, () => tavern.say('Hello.'));
  return {
    'non-user: scripts at start-up, gzipped': kb(sum(scripts.map((script) => gzipSync(script).length))),
    'non-user: requests for the core': matching([...atStart, ...playing], CORE_FILES).length,
    'non-user: files made': libraryFiles(tavern.host).length,
  };
}

/** Bodies stay in the page, since passing them through Playwright would freeze it. */
async function measureJobs(tavern: Tavern) {
  const send = (method: string, path: string, withBook = false) =>
    tavern.page.evaluate(
      async (call) => {
        const response = await RoleForge.request(call.method, call.path, call.withBook ? globalThis.book : undefined);
        if (!response.ok) throw new Error(await response.text());
        await response.blob();
      },
      { method, path, withBook },
    );
  const book = JSON.stringify(largeBook({ size: SIZE }));
  await tavern.page.evaluate((text) => Object.assign(globalThis, { book: new Blob([text]) }) && 0, book);
  const importing = await freezeDuring(tavern, () => send('POST', '/lorebooks/import?filename=Large.json', true));
  const [{ uuid }] = await tavern.api.get('/lorebooks');
  await tavern.newChat();
  const freezes = {
    'freeze: first use and import': importing,
    'freeze: binding a chat': await freezeDuring(tavern, () => playWith(tavern, [uuid])),
    'freeze: an edit': await freezeDuring(tavern, () => edit(tavern, uuid, 0)),
    'freeze: export': await freezeDuring(tavern, () => send('GET', `/lorebooks/${uuid}/export`)),
    'freeze: backup': await freezeDuring(tavern, () => send('GET', '/backup')),
  };
  return { uuid, freezes };
}

const edit = ({ api }: Tavern, uuid: string, number: number) =>
  api.put(`/lorebooks/${uuid}/entries/${(number * 331) % SIZE}`, {
    content: `Edit ${number}. ${'More lore. '.repeat(40)}`,
  });

async function measureEdits(tavern: Tavern, uuid: string) {
  // The last message's save of its chat comes after a pause, and would count for the first edit.
  await tavern.page.waitForTimeout(2 * QUIET_MS);
  const edits: Request[][] = [];
  const times: number[] = [];
  for (let number = 1; number <= EDITS; number++) {
    const timed = async () => {
      const start = performance.now();
      await edit(tavern, uuid, number);
      times.push(performance.now() - start);
    };
    edits.push(await requestsOf(tavern, timed, number % 10 === 1 ? QUIET_MS : 100));
  }
  const bytes = edits.map(uploaded);
  const mostTo = (pattern: RegExp) => kb(Math.max(...edits.map((requests) => uploaded(matching(requests, pattern)))));
  return {
    'edit: upload, median / most': `${kb(median(bytes))} / ${kb(Math.max(...bytes))}`,
    'edit: most to files / to settings': `${mostTo(/\/api\/files\//)} / ${mostTo(/\/api\/settings\//)}`,
    'edit: median ms': Math.round(median(times)),
  };
}

async function measureStarts(tavern: Tavern, uuid: string) {
  const start = async () => {
    const requests = await requestsOf(tavern, () => tavern.load().then(() => tavern.run('/rf-campaign')));
    const library = matching(requests, /\/user\/files\/|\/api\/files\//);
    return `${kb(await downloaded(library))} + ${kb(await downloaded(matching(requests, CORE_FILES)))}`;
  };
  const second = await start();
  const firstEdit = kb(uploaded(await requestsOf(tavern, () => edit(tavern, uuid, EDITS + 1))));
  await clearBrowserStorage(tavern);
  return {
    'edit: upload, first after a start': firstEdit,
    'second start: files + core downloaded': second,
    'start with storage cleared: files + core': await start(),
  };
}

const measure = (plugin: boolean) =>
  withTavern({ plugin }, async (tavern) => {
    await addStopwatch(tavern);
    const nonUser = await measureNonUser(tavern);
    await stopDryRuns(tavern);
    const { uuid, freezes } = await measureJobs(tavern);
    const lore = await play(tavern, messagesFor(SIZE, GENERATIONS));
    if (lore.injected === 0) throw new Error('No entry reached the model.');
    const storage = plugin ? {} : { ...(await measureEdits(tavern, uuid)), ...(await measureStarts(tavern, uuid)) };
    console.log(`${SIZE} entries, with the core in the ${tavern.host.home}`);
    console.table({ ...nonUser, 'lore step: median ms': lore.ms.toFixed(1), ...freezes, ...storage });
    return lore.prompts;
  });

assert.deepEqual(await measure(false), await measure(true), 'The two homes gave different prompts.');
