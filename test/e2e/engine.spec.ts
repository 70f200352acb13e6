import { importBook, nativeBook, playWith, scanNativeBooks, stopDryRuns, writeBook } from '../support/browser/lore';
import { expect, test } from '../support/fixtures';

const ferry = { key: ['ferry'], content: 'The ferry sails at dusk.' };

test('a runaway pattern is stopped and named, and the message goes out', async ({ tavern }) => {
  const runaway = { title_memo: 'Echo', key: ['/(a+)+$/'], content: 'Never.' };
  const sound = { key: ['/ferr(y|ies)/i'], content: 'Ferries are slow.' };
  await playWith(tavern, [await writeBook(tavern, 'Cave', [runaway, sound])]);
  await tavern.setDeadlineFactor(8);

  const request = await tavern.say(`${'a'.repeat(60)}! Ferries!`);

  expect(request.text).toContain(sound.content);
  expect(request.text).not.toContain(runaway.content);
  expect(await tavern.toasts('warning')).toEqual([expect.stringContaining('/(a+)+$/ of "Echo" in Cave')]);
});

test("if the engine fails, SillyTavern's own books still reach the model and the user is told once", async ({
  tavern,
  page,
}) => {
  await tavern.addNativeBook('Quay', nativeBook([ferry]));
  await playWith(tavern, [await writeBook(tavern, 'Cave', [{ constant: true, content: 'Ours.' }])]);
  // The engine sorts its timers with this, and SillyTavern does not use it.
  await page.evaluate(() => {
    globalThis.toSorted = Array.prototype.toSorted;
    Array.prototype.toSorted = undefined;
    globalThis.toastr.options.preventDuplicates = false;
  });

  const requests = [await tavern.say('The ferry?'), await tavern.say('The ferry!')];
  await page.evaluate(() => {
    Array.prototype.toSorted = globalThis.toSorted;
  });

  for (const { text } of requests) expect(text.split(ferry.content)).toHaveLength(2);
  expect(await tavern.toasts('warning')).toEqual([expect.stringContaining('The lore engine failed')]);
  expect((await tavern.messages()).at(-1).extra.activeLorebookEntries).toMatchObject([{ world: 'Quay' }]);
  expect((await tavern.say('Better?')).text).toContain('Ours.');
});

test('an entry that is in the library and in an active native book is injected once, as is a linked one', async ({
  tavern,
  api,
}) => {
  const file = nativeBook([ferry]);
  await tavern.addNativeBook('Twice', file);
  await tavern.addNativeBook('Linked', nativeBook([{ key: ['ferry'], content: 'Linked lore.' }]), { activate: false });
  const links = await Promise.all(['Twice', 'Linked'].map((name) => api.post('/lorebooks', { name, link: name })));
  await playWith(tavern, [await importBook(tavern, 'Copy', file), ...links.map(({ uuid }) => uuid)]);

  const { text } = await tavern.say('The ferry?');
  await tavern.addNativeBook('Linked', nativeBook([{ key: ['ferry'], content: 'Newer lore.' }]), { activate: false });

  expect(text.split(ferry.content)).toHaveLength(2);
  expect(text).toContain('Linked lore.');
  expect((await tavern.say('The ferry!')).text).toContain('Newer lore.');
});

test('vectorized entries fire by meaning and by key, and by key alone when the source is slow', async ({
  tavern,
  page,
  model,
}) => {
  const lamp = { key: ['beacon'], content: 'whale oil feeds that lamp nightly', vectorized: true };
  await page.evaluate(() => {
    const vectors = { source: 'llamacpp', enabled_world_info: true, query: 1, score_threshold: 0.5 };
    Object.assign(SillyTavern.getContext().extensionSettings.vectors, vectors);
  });
  await playWith(tavern, [await writeBook(tavern, 'Light', [lamp], { scan_depth: 1 })]);
  await expect.poll(() => model.embedded).toContain(lamp.content);

  expect((await tavern.say('whale oil feeds which lamp')).text).toContain(lamp.content);
  expect((await tavern.say('Something else entirely.')).text).not.toContain(lamp.content);

  await page.route('**/api/vector/query-multi', () => {});
  await tavern.setDeadlineFactor(1);
  expect((await tavern.say('whale oil feeds which lamp')).text).not.toContain(lamp.content);
  expect((await tavern.say('The beacon?')).text).toContain(lamp.content);
  await tavern.run('/rf-lore');
  await expect(page.locator('dialog[open]')).toContainText('fired by key only');

  const [{ uuid }] = await tavern.api.get('/lorebooks');
  const collection = { collectionId: `roleforge_book-${uuid}`, source: 'llamacpp' };
  expect(await tavern.api.host('/api/vector/list', collection)).toHaveLength(1);
  const purged = page.waitForResponse('**/api/vector/purge');
  await tavern.api.delete(`/lorebooks/${uuid}`);
  await purged;
  expect(await tavern.api.host('/api/vector/list', collection)).toEqual([]);
});

test("timers pass between SillyTavern's scan and ours, and answer to its commands", async ({ tavern }) => {
  await tavern.addNativeBook('Timed', nativeBook([{ ...ferry, sticky: 20, scanDepth: 1 }]));
  const staysIn = async () => (await tavern.say('Go on.')).text.includes(ferry.content);
  const setSticky = (state) => tavern.run(`/wi-set-timed-effect file=Timed uid=0 effect=sticky ${state}`);
  await tavern.say('The ferry?');

  await scanNativeBooks(tavern, true);
  expect(await staysIn()).toBe(true);
  await setSticky('off');
  expect(await staysIn()).toBe(false);
  await setSticky('on');
  expect(await staysIn()).toBe(true);
  await setSticky('off');
  await tavern.say('The ferry again?');
  await scanNativeBooks(tavern, false);
  expect(await staysIn()).toBe(true);
});

test('the comparison runs both engines on the open chat and sends nothing', async ({ tavern, page, model }) => {
  const halfChance = Array.from({ length: 8 }, (_, n) => ({
    key: ['ferry'],
    content: `{{incvar::seen}} ${n}`,
    probability: 50,
  }));
  await stopDryRuns(tavern);
  await tavern.addNativeBook('Dice', nativeBook(halfChance));
  await playWith(tavern, [await importBook(tavern, 'Quay', nativeBook([ferry]))]);
  await tavern.say('The ferry?');
  const seen = await tavern.run('/getvar seen');

  await tavern.run('/rf settings');
  await page.getByRole('button', { name: 'Compare the engines' }).click();

  await expect(page.locator('dialog[open]')).toContainText(/The prompts agree\..* of 9 entries\..*took [\d.]+ ms/);
  expect(model.requests).toHaveLength(1);
  expect(await tavern.run('/getvar seen')).toBe(seen);
});

test('with the plugin down, the message goes out and the user is told once', async ({ tavern, page }) => {
  await playWith(tavern, [await writeBook(tavern, 'Quay', [ferry])]);
  await page.route('**/api/plugins/roleforge/**', (route) => route.abort());
  await tavern.reload();
  tavern.needsReload = true;

  await tavern.say('The ferry?');
  const warnings = await tavern.toasts('warning');
  expect(warnings.filter((text) => text.includes('went out without'))).toHaveLength(1);
  // A toast that is still showing would suppress its duplicate.
  await page.evaluate(() => globalThis.toastr.remove());
  await tavern.say('The ferry!');

  expect(await tavern.toasts('warning')).toEqual(warnings);
});
