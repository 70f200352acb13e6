import { expectAccessible, press, topDialog } from '../../support/browser/dialogs';
import { nativeBook, playWith, writeBook } from '../../support/browser/lore';
import { setPowerUser } from '../../support/browser/power-user';
import { expect, test } from '../../support/fixtures';

const lastMessages = ({ body }, count) => body.messages.slice(-count).map(({ role, content }) => [role, content]);

test("RisuAI's conditions are worked out under both macro engines, and the record tells of a false one", async ({
  tavern,
  page,
}) => {
  const entries = Object.entries({
    Lamp: '{{#when::{{char}}::is::Marlow}}{{char}} trims the lamp.{{:else}}Nobody is in.{{/when}}',
    Gale: '{{#if {{equal::{{getvar::wind}}::north}}}}\n  The shutters rattle.\n{{/if}}',
    Soot: '@@inject_lore Lamp\nIt smokes.',
  }).map(([title_memo, content]) => ({ title_memo, content, constant: true, behavesAs: 'risuai' }));
  await playWith(tavern, [await writeBook(tavern, 'Lighthouse', entries)]);

  const usual = await setPowerUser(tavern, { experimental_macro_engine: false });
  try {
    for (const experimental_macro_engine of [false, true]) {
      await setPowerUser(tavern, { experimental_macro_engine });
      await tavern.run('/setvar key=wind north');
      expect((await tavern.say('Windy?')).text).toContain('Marlow trims the lamp. It smokes.\nThe shutters rattle.');
      await tavern.run('/setvar key=wind south');
      expect((await tavern.say('And now?')).text).not.toMatch(/shutters|Nobody|\{\{/);
    }
  } finally {
    await setPowerUser(tavern, usual);
  }

  const seenByOthers = await page.evaluate(
    async () => (await SillyTavern.getContext().getWorldInfoPrompt(['Hello.'], 4000, true)).worldInfoString,
  );
  expect(seenByOthers).toContain('Marlow trims the lamp.');
  expect(seenByOthers).not.toMatch(/shutters|Nobody|\{\{/);

  const recorded = (await tavern.messages()).at(-1).extra.activeLorebookEntries;
  expect(recorded.map(({ unplaced }) => unplaced)).toEqual([undefined, 'false-condition', undefined]);
  await tavern.run('/rf-lore');
  await expect(topDialog(page)).toContainText('Its text went into that of “Lamp”');
  await expect(topDialog(page)).not.toContainText('fired but did not get into the prompt');
  await topDialog(page).getByRole('tab', { name: 'Why not?' }).click();
  await expect(topDialog(page)).toContainText('The chat variable “wind” was “south”.');
  await expectAccessible(tavern);
  await press(page, 'Close');
});

test('decorators place text, end the request with a prefill and switch a prompt off', async ({ tavern }) => {
  await tavern.addCharacter({ name: 'Isolde', description: 'Isolde mends nets.', system_prompt: 'Narrate {{char}}.' });
  await tavern.openCharacter('Isolde');
  const entries = [
    { content: '@@position before_desc\nThe cliffs are chalk.', position: 1 },
    { content: '@@depth 0\n@@role user\nBe brief.' },
    { content: '@@depth 0\n@@role assistant\nShe says:' },
    { content: '@@disable_ui_prompt system_prompt\nThe gulls are loud.', constant: false, key: ['gulls'] },
  ].map((fields) => ({ constant: true, extensions: { roleforge: { behavesAs: 'v3' } }, ...fields }));
  await tavern.addNativeBook('Cliffs', nativeBook(entries));
  expect((await tavern.say('Hello.')).text).toMatch(/Narrate Isolde\..*chalk.*mends nets/s);

  await tavern.run('/rf-cache on');
  const request = await tavern.say('Hear the gulls?');
  expect(request.text).toMatch(/^[^{]*chalk.*mends nets/s);
  expect(request.text).not.toContain('Narrate');
  expect(lastMessages(request, 4)).toEqual([
    ['user', 'Hear the gulls?'],
    ['user', 'Be brief.'],
    ['system', 'The gulls are loud.'],
    ['assistant', 'She says:'],
  ]);
  const { extra } = (await tavern.messages()).at(-1);
  expect(extra.roleforge.detail.switchedOff).toEqual(['system_prompt']);
  expect(extra.activeLorebookEntries.filter(({ unplaced }) => unplaced)).toEqual([]);
});
