import { expectAccessible, press, topDialog } from '../support/browser/dialogs';
import { expect, test } from '../support/fixtures';

const field = (page, name) => topDialog(page).getByLabel(name, { exact: true });
const titles = (page) => page.locator('.rf-row-title');
const fileOf = (page, name) => page.evaluate((book) => SillyTavern.getContext().loadWorldInfo(book), name);

/** A World Info file. `own` is what goes into `extensions.roleforge`. */
const worldInfo = (entries, own?) => ({
  ...(own && { extensions: { roleforge: own } }),
  entries: Object.fromEntries(
    entries.map(({ own, ...fields }, uid) => [
      uid,
      { uid, key: [], order: 100, position: 0, ...fields, ...(own && { extensions: { roleforge: own } }) },
    ]),
  ),
});

test("an author pastes a list into SillyTavern's own book, files it, and steers its recursion", async ({
  tavern,
  page,
}) => {
  await tavern.addNativeBook('Harbour', worldInfo([{ comment: 'Inn', key: ['inn'], content: 'The inn is warm.' }]));
  await tavern.run('/rf books');
  await press(page, /^Harbour/);
  await press(page, 'Add many from a list');
  await field(page, 'List').fill(
    '## People\n- **Mara** (Ferrywoman): Drinks at the inn by the tower.\n- Vex: Plots.\n## Places\n- Tower: It leans.\n- Inn: Again.',
  );
  await expect(topDialog(page)).toContainText('Title already used');
  await expectAccessible(tavern);
  await press(page, 'Add 3 entries');
  await expect(titles(page)).toHaveText(['Inn', 'Mara', 'Vex', 'Tower']);
  await press(page, /^Undo/);
  await expect(titles(page)).toHaveText(['Inn']);
  await press(page, /^Redo/);

  await press(page, 'People 2');
  await expect(titles(page)).toHaveText(['Mara', 'Vex']);
  await titles(page).first().click();
  await page.locator('.rf-entry-form summary', { hasText: 'Recursion' }).click();
  await topDialog(page)
    .getByRole('combobox', { name: 'Entries it may fire' })
    .selectOption('Only the entries that I choose');
  await page.locator('.rf-entry-form').getByRole('button', { name: 'Tower' }).click();
  await expect(topDialog(page)).toContainText('There is nothing to switch on.');
  await expect
    .poll(async () => (await fileOf(page, 'Harbour')).entries[1].extensions)
    .toEqual({ roleforge: { folder: 'People', wakes: [3] } });
  await expectAccessible(tavern);
  await press(page, 'Close');

  const { text } = await tavern.say('Where is the ferrywoman?');
  expect(text).toContain('Tower: It leans.');
  expect(text).not.toContain('The inn is warm.');
  await tavern.run('/setentryfield file=Harbour uid=1 field=comment Mara Voss');
  expect((await fileOf(page, 'Harbour')).entries[1]).toMatchObject({
    comment: 'Mara Voss',
    extensions: { roleforge: { wakes: [3] } },
  });
});

test("a group cooldown in SillyTavern's own book holds with no campaign, and rewinds", async ({ tavern, page }) => {
  await tavern.addNativeBook(
    'Weather',
    worldInfo([
      { comment: 'Rain', key: ['rain'], content: 'It pours.', group: 'sky', scanDepth: 1, own: { groupCooldown: 9 } },
      { comment: 'Fog', key: ['fog'], content: 'It is grey.', group: 'sky', scanDepth: 1 },
    ]),
  );
  expect((await tavern.say('Is that rain?')).text).toContain('It pours.');
  await tavern.run('/rf-lore');
  await expect(topDialog(page)).toContainText('It put the group “sky” on cooldown for 9 messages.');
  await press(page, 'Close');
  for (const _ of [1, 2]) expect((await tavern.say('Or fog?')).text).not.toContain('It is grey.');
  await tavern.run('/cut 2');
  expect((await tavern.say('Surely fog?')).text).toContain('It is grey.');
});

test('order before role reaches the model under both kinds of completion', async ({ tavern, page }) => {
  const roles = ['system', 'user', 'assistant'];
  const lines = [
    ['system', 'First.'],
    ['user', 'Second.'],
    ['assistant', 'Third.'],
    ['user', 'Fourth.'],
  ];
  const entries = lines.map(([role, content], order) => ({
    constant: true,
    position: 4,
    depth: 1,
    role: roles.indexOf(role),
    order,
    content,
  }));
  const sent = ({ body }) => body.messages.slice(0, -1).map(({ role, content }) => [role, content]);

  await tavern.addNativeBook('Script', worldInfo(entries));
  expect(sent(await tavern.say('Go.')).slice(-3)).toEqual([lines[2], ['user', 'Second.\nFourth.'], lines[0]]);
  await tavern.addNativeBook('Script', worldInfo(entries, { order_before_role: true }), { activate: false });
  expect(sent(await tavern.say('Again.')).slice(-4)).toEqual(lines);
  const recorded = (await tavern.messages()).at(-1).extra.activeLorebookEntries;
  expect(recorded.map(({ byOrder, unplaced }) => [byOrder, unplaced])).toEqual(Array(4).fill([true, undefined]));

  await tavern.setCompletion('text');
  const setInstruct = (settings) =>
    page.evaluate((next) => {
      const { instruct } = SillyTavern.getContext().powerUserSettings;
      const before = { ...instruct };
      Object.assign(instruct, next);
      return before;
    }, settings);
  const usual = await setInstruct({ enabled: false });
  expect((await tavern.say('Plain.')).text).toMatch(
    /\nFirst\.\n(.+): Second\.\n.+: Third\.\n\1: Fourth\.\n\1: Plain\.\n/,
  );
  await setInstruct({
    ...{ enabled: true, wrap: true, names_behavior: 'none', system_same_as_user: false, last_input_sequence: '' },
    ...{ system_sequence: '[system]', input_sequence: '[user]', output_sequence: '[assistant]' },
    ...{ system_suffix: '<end>', input_suffix: '<end>', output_suffix: '<end>' },
  });
  const turns = [...lines, ['user', 'Marked.']].map(([role, text]) => `[${role}]\n${text}<end>`);
  expect((await tavern.say('Marked.')).text).toContain(turns.join(''));
  await setInstruct(usual);
});
