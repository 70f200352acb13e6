import { press, topDialog } from '../../support/browser/dialogs';
import { nativeBook } from '../../support/browser/lore';
import { expect, test } from '../../support/fixtures';
import { expectHarbourLore, expectHarbourLoreInModal, HARBOUR, QUESTION } from '../../support/harbour-book';

test('without the plugin, a reply shows the lore of SillyTavern’s own book', async ({ tavern, page }) => {
  await tavern.addNativeBook('Harbour', HARBOUR);
  expectHarbourLore(await tavern.say(QUESTION));
  await tavern.reload();
  await expectHarbourLoreInModal(page);
});

test("SillyTavern's own book is checked, fixed, restored and replayed without the plugin", async ({
  tavern,
  page,
  api,
}) => {
  const filler = Array.from({ length: 30 }, (_, at) => ({ key: [`pier ${at}`], content: `Pier ${at}.` }));
  const file = nativeBook([...filler, { comment: 'Wreck', key: ['wreck'], content: 'It rots.', probability: 0 }]);
  await tavern.addNativeBook('Checked reef', file);
  await tavern.say('A wreck by pier 0!');
  const saved = () => api.host('/api/worldinfo/get', { name: 'Checked reef' });
  await tavern.run('/rf checkup');
  const dialog = topDialog(page);
  await expect(dialog.getByText('1 error')).toBeVisible();
  expect(await saved()).toEqual(file);

  await press(page, 'Set it to 100%');
  await expect(dialog.getByText('Nothing wrong in 31 entries')).toBeVisible();
  expect(await saved()).toEqual({ entries: { ...file.entries, 30: { ...file.entries[30], probability: 100 } } });
  await press(page, 'Undo');
  await expect(dialog.getByText('1 error')).toBeVisible();
  expect(await saved()).toEqual(file);

  await dialog.getByRole('tab', { name: 'Replay' }).click();
  await press(page, 'Replay this chat');
  await expect(dialog.getByText('Over 1 reply: 1 fired, 30 never did')).toBeVisible();
  await dialog.getByLabel('Entries', { exact: true }).selectOption({ label: 'Never fired (30)' });
  await expect(dialog.getByRole('listitem').first()).toContainText('Wreck');

  await press(page, 'Wreck');
  await dialog.getByRole('textbox', { name: 'Content', exact: true }).fill('It was raised.');
  await expect(page.locator('.rf-entry-pane .rf-save-state')).toHaveText('Saved');
  expect((await saved()).entries[30].content).toBe('It was raised.');
});
