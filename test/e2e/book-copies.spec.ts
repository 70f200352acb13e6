import { nativeBook, stopDryRuns } from '../support/browser/lore';
import { expect, test } from '../support/fixtures';

test("our scan has SillyTavern copy no book, sees every edit, and leaves others' loads whole", async ({
  tavern,
  page,
}) => {
  await tavern.addNativeBook(
    'Harbour',
    nativeBook([{ key: ['ferry'], content: 'It sails at dusk.' }, { key: ['tide'] }]),
  );
  await tavern.run('/rf-engine on');
  await stopDryRuns(tavern);
  tavern.needsReload = true;
  await page.evaluate(async () => {
    const { loadWorldInfo, saveWorldInfo } = SillyTavern.getContext();
    // As SillyTavern's editor does, this keeps the object that is now in the cache.
    globalThis.held = await loadWorldInfo('Harbour');
    await saveWorldInfo('Harbour', held, true);
  });
  await tavern.say('Hello.');
  await page.evaluate(() => {
    const clone = structuredClone;
    globalThis.copies = 0;
    globalThis.structuredClone = (value, options) => {
      if (value === held) copies++;
      return clone(value, options);
    };
  });

  expect((await tavern.say('The ferry?')).text).toContain('It sails at dusk.');
  expect(await page.evaluate(() => copies)).toBe(0);

  await page.evaluate(() => {
    held.entries[0].key.push('boat');
    held.entries[0].content = 'It sails at dawn.';
    const { loadWorldInfo, setExtensionPrompt } = SillyTavern.getContext();
    // This filter runs inside the scan, just before the books are loaded.
    setExtensionPrompt('other', '', -1, 0, true, 0, async () => {
      globalThis.loadedInScan = await loadWorldInfo('Harbour');
    });
  });
  expect((await tavern.say('The boat?')).text).toContain('It sails at dawn.');
  expect(await page.evaluate(() => loadedInScan)).toEqual(await page.evaluate(() => held));

  const overlapping = await page.evaluate(async (module) => {
    const { getSortedEntries } = await import(module);
    const { executeSlashCommandsWithOptions } = SillyTavern.getContext();
    // Forcing has RoleForge load the books, while someone else does so again and again.
    let isForcing = true;
    const forcing = executeSlashCommandsWithOptions('/rf-force boat').finally(() => {
      isForcing = false;
    });
    const sizes = new Set();
    for (let loads = 0; isForcing && loads < 200; loads++) sizes.add((await getSortedEntries()).length);
    return { sizes: [...sizes], forced: (await forcing).pipe };
  }, '/scripts/world-info.js');
  expect(overlapping).toEqual({ sizes: [2], forced: '1' });

  await tavern.run('/setentryfield file=Harbour uid=1 field=content It turns at noon.');
  expect((await tavern.say('The tide?')).text).toContain('It turns at noon.');

  await page.evaluate(() => {
    const { eventSource, eventTypes } = SillyTavern.getContext();
    eventSource.on(eventTypes.WORLDINFO_ENTRIES_LOADED, ({ globalLore }) => {
      globalLore[1].content += ' Mind it.';
    });
  });
  await tavern.say('The tide?');
  expect((await tavern.say('The tide?')).text).toMatch(/at noon\. Mind it\.(?! Mind)/);
});
