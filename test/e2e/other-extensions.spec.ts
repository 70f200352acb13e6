import { expectAccessible, press, topDialog } from '../support/browser/dialogs';
import { importBook, nativeBook, playWith, stopDryRuns, writeBook } from '../support/browser/lore';
import { expect, test } from '../support/fixtures';

const ferry = { key: ['ferry'], content: 'The ferry sails at dusk.' };
const timesIn = ({ text }, part) => text.split(part).length - 1;

test("another extension's scan gets the campaign's lore for its own text, and disturbs no generation", async ({
  tavern,
  page,
  api,
}) => {
  const tide = { key: ['tide'], content: 'The tide turns at noon.', sticky: 5 };
  const note = { constant: true, content: 'Keep it salty.', insertion_position: 'Top of AN' };
  await tavern.addNativeBook('Gulls', nativeBook([{ key: ['tide'], content: 'Gulls follow it.' }]), {
    activate: false,
  });
  const link = await api.post('/lorebooks', { name: 'Gulls', link: 'Gulls' });
  await playWith(tavern, [await writeBook(tavern, 'Cave', [ferry, tide, note]), link.uuid]);
  await tavern.run('/note A note.');
  await page.evaluate(() => {
    const { getWorldInfoPrompt } = SillyTavern.getContext();
    // The key is deeper than SillyTavern scans, and within the book's depth.
    const chat = ['The tide?', 'Later.', 'A ferry?'];
    globalThis.scanTide = async (length) =>
      (await getWorldInfoPrompt(chat.slice(0, length), 8000, false)).worldInfoString;
  });
  await stopDryRuns(tavern);

  const outside = await page.evaluate(() => scanTide(3));
  await page.evaluate(() => {
    const { eventSource, eventTypes } = SillyTavern.getContext();
    eventSource.on(eventTypes.WORLD_INFO_ACTIVATED, async function scanInGeneration() {
      eventSource.removeListener(eventTypes.WORLD_INFO_ACTIVATED, scanInGeneration);
      globalThis.scannedInGeneration = await scanTide(1);
    });
  });
  const request = await tavern.say('When is the ferry?');
  const during = await page.evaluate(() => scannedInGeneration);

  expect(outside.split('\n').sort()).toEqual(['Gulls follow it.', ferry.content, tide.content]);
  expect(during.split('\n').sort()).toEqual(['Gulls follow it.', tide.content]);
  expect([ferry, tide, note].map(({ content }) => timesIn(request, content))).toEqual([1, 0, 1]);
  expect((await tavern.messages()).at(-1).extra.activeLorebookEntries).toHaveLength(2);
  expect(await tavern.run('/wi-get-timed-effect file=Cave effect=sticky 2')).toBe('false');
  expect(await page.evaluate(() => SillyTavern.getContext().chatMetadata.timedWorldInfo.sticky)).toEqual({});
});

test('extensions edit library entries as they load, and ask for and set their timers', async ({ tavern, page }) => {
  const [first, second, secret] = ['First.', 'Second.', 'Secret.'].map((content) => ({ key: ['ferry'], content }));
  await playWith(tavern, [
    await writeBook(tavern, 'Cave', [{ ...ferry, sticky: 3 }, secret], { scan_depth: 1 }),
    await importBook(tavern, 'Quay', nativeBook([first, second])),
  ]);
  const plain = await tavern.say('The ferry?');
  await tavern.run('/wi-set-timed-effect file=Cave uid=1 effect=sticky off');
  expect(timesIn(await tavern.say('Go on.'), ferry.content)).toBe(0);

  const listenersAsShipped = await page.evaluate(() => {
    const { eventSource, eventTypes, executeSlashCommandsWithOptions: run } = SillyTavern.getContext();
    const loaded = eventTypes.WORLDINFO_ENTRIES_LOADED;
    const count = eventSource.events[loaded].length;
    const template = ({ globalLore }) => {
      for (const entry of globalLore) entry.content = `<${entry.world}>${entry.content}`;
    };
    const filterAndReverse = ({ globalLore }) =>
      globalLore.splice(0, Infinity, ...globalLore.filter(({ content }) => !content.includes('Secret')).reverse());
    const askTimers = async (entries) => {
      const ask = ({ world, uid }) => run(`/wi-get-timed-effect file="${world}" effect=sticky format=number ${uid}`);
      globalThis.timers = (await Promise.all(entries.map(ask))).map(({ pipe }) => pipe).sort();
    };
    eventSource.makeFirst(loaded, template);
    eventSource.on(loaded, filterAndReverse);
    eventSource.on(eventTypes.WORLD_INFO_ACTIVATED, askTimers);
    globalThis.removeListeners = () => {
      for (const listener of [template, filterAndReverse]) eventSource.removeListener(loaded, listener);
      eventSource.removeListener(eventTypes.WORLD_INFO_ACTIVATED, askTimers);
    };
    return count;
  });
  const edited = await tavern.say('The ferry!');
  await page.evaluate(() => removeListeners());

  // Both are RoleForge's. If SillyTavern had one, every scan would copy the campaign's entries for it.
  expect(listenersAsShipped).toBe(2);
  expect(plain.text).toContain('Second.\nFirst.');
  expect(edited.text).toContain('<Quay>First.\n<Quay>Second.');
  const parts = [`<Cave>${ferry.content}`, ferry.content, 'First.', 'Secret.'];
  expect(parts.map((part) => timesIn(edited, part))).toEqual([1, 1, 1, 0]);
  expect(await page.evaluate(() => timers)).toEqual(['0', '0', '3']);
  expect(await tavern.toasts('warning')).toEqual([]);
});

test("an outlet inside another is current under RoleForge's rules, in a swipe too", async ({ tavern, page }) => {
  const outlet = (outletName, fields) => ({ insertion_position: 'Outlet', outletName, ...fields });
  const entries = [
    outlet('outer', { constant: true, content: 'Timetable: {{outlet::inner}}' }),
    outlet('inner', { key: ['ferry'], content: '{{char}} sails at dusk.' }),
  ];
  await playWith(tavern, [await writeBook(tavern, 'Cave', entries, { scan_depth: 1 })]);
  await page.evaluate(() => SillyTavern.getContext().setExtensionPrompt('user', '[{{outlet::outer}}]', 1, 0));

  expect((await tavern.say('The ferry?')).text).toContain('[Timetable: Marlow sails at dusk.]');
  expect((await tavern.swipe()).text).toContain('[Timetable: Marlow sails at dusk.]');
  const { activeLorebookEntries } = (await tavern.messages()).at(-1).extra;
  expect(activeLorebookEntries.map(({ unplaced }) => unplaced)).toEqual([undefined, undefined]);
  expect((await tavern.say('Go on.')).text).toContain('[Timetable: ]');
});

test('a link follows its renamed book, and one that points at nothing is named and can be linked again', async ({
  tavern,
  page,
  api,
}) => {
  await tavern.addNativeBook('Old quay', nativeBook([ferry]), { activate: false });
  const { uuid } = await api.post('/lorebooks', { name: 'Old quay', link: 'Old quay' });
  await playWith(tavern, [uuid]);
  const useEditor = async (button, newName) => {
    await page.evaluate(async (module) => {
      const { loadWorldInfo, showWorldEditor, world_names } = await import(module);
      await loadWorldInfo('Old quay');
      document.querySelector('#world_editor_select').value = world_names.indexOf('Old quay');
      await showWorldEditor('Old quay');
    }, '/scripts/world-info.js');
    await page.locator(button).dispatchEvent('click');
    await page.locator('dialog[open] .popup-input').last().fill(newName);
    await page.locator('dialog[open] .popup-button-ok').last().click();
    await page.locator('#world_editor_select option:checked', { hasText: newName }).waitFor({ state: 'attached' });
  };

  await useEditor('#world_duplicate', 'Spare quay');
  await useEditor('#world_popup_name_button', 'New quay');
  await expect.poll(() => api.get(`/lorebooks/${uuid}`)).toMatchObject({ name: 'New quay', link: 'New quay' });
  expect((await tavern.say('The ferry?')).text).toContain(ferry.content);

  await tavern.call('/scripts/world-info.js', 'deleteWorldInfo', 'New quay');
  expect((await tavern.say('The ferry?')).text).not.toContain(ferry.content);
  expect(await tavern.toasts('warning')).toEqual([expect.stringContaining('went out without “New quay”')]);

  await tavern.run('/rf checkup');
  await topDialog(page).getByLabel('Link “New quay” to').selectOption({ label: 'Spare quay' });
  await expectAccessible(tavern);
  await press(page, 'Link');
  await expect(topDialog(page)).not.toContainText('gives no lore');
  await page.keyboard.press('Escape');
  expect((await tavern.say('The ferry?')).text).toContain(ferry.content);
});

test('an entry that is kept from a character stays so when the character is renamed', async ({ tavern }) => {
  await tavern.addCharacter({ name: 'Stowaway', description: 'Hides.', first_mes: 'Hush.' });
  await tavern.openCharacter('Stowaway');
  const secret = {
    constant: true,
    content: 'A secret.',
    characterFilter: { names: ['Stowaway'], tags: [], isExclude: true },
  };
  await playWith(tavern, [await writeBook(tavern, 'Cave', [ferry, secret])]);

  await tavern.run('/rename-char silent=true chats=false Deckhand');
  const { text } = await tavern.say('The ferry?');

  expect(text).toContain(ferry.content);
  expect(text).not.toContain(secret.content);
});
