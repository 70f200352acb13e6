import { expectAccessible, topDialog } from '../support/browser/dialogs';
import { FragmentPanel } from '../support/browser/fragment-panel';
import { expect, test } from '../support/fixtures';

/** Tabs on until the control has the focus, and presses a key on it. */
async function reach(page, control, key = 'Enter') {
  await expect(control).toBeVisible();
  for (let stops = 0; !(await control.evaluate((element) => element.matches(':focus'))); stops++) {
    expect(stops, `${control} is within the keyboard's reach`).toBeLessThan(60);
    await page.keyboard.press('Tab');
  }
  if (key) await page.keyboard.press(key);
}

test('a book is written, played and explained by keyboard alone', async ({ tavern, page }) => {
  const { keyboard } = page;
  const button = (name) => topDialog(page).getByRole('button', { name, exact: true });
  const send = async (text) => {
    await expect(page.locator('dialog[open]')).toHaveCount(0);
    await expect(page.locator('#send_textarea')).toBeFocused();
    await keyboard.insertText(text);
    await keyboard.press('Enter');
  };
  await page.locator('#send_textarea').focus();

  await send('/rf');
  await reach(page, button('Write a book'));
  await expect(topDialog(page).getByRole('textbox')).toBeFocused();
  await keyboard.type('Harbour\n');
  await reach(page, button('Write the first entry'));
  await reach(page, page.getByPlaceholder('Add a key'), null);
  await keyboard.type('ferry,');
  await reach(page, page.getByRole('textbox', { name: 'Content', exact: true }), null);
  await keyboard.type('It sails at dusk.');
  await reach(page, page.getByRole('tab', { name: 'Edit books' }), 'ArrowLeft');
  await reach(page, button('Use “Harbour” in this chat'));
  await reach(page, button('Back to the chat'));

  expect((await tavern.generation(() => send('When is the ferry?'))).text).toContain('It sails at dusk.');
  await send('/rf-lore');
  await reach(page, topDialog(page).getByText('Content', { exact: true }));
  await expect(topDialog(page).getByText('It sails at dusk.')).toBeVisible();
  await keyboard.press('Escape');
  await expect(page.locator('dialog[open]')).toHaveCount(0);

  const wand = page.locator('#extensionsMenuButton');
  await wand.press('Enter');
  await reach(page, page.getByText('RoleForge side panel'));
  const mute = page.getByRole('button', { name: 'Mute ferry in this chat' });
  await reach(page, mute);
  await expect(page.getByRole('heading', { name: 'Muted' })).toBeVisible();
  await expect(mute).toBeFocused();
  await keyboard.press('Escape');
  await expect(wand).toBeFocused();
});

test('a note is sealed, deciphered and asked about by keyboard alone', async ({ tavern, page, model }) => {
  const panel = await FragmentPanel.open(tavern);
  const button = (name, within = panel.root) => within.getByRole('button', { name, exact: true });

  await reach(page, button('Write a note'));
  await expect(panel.dialog.getByLabel('Title')).toBeFocused();
  await page.keyboard.type('Ledger');
  await reach(page, panel.dialog.getByLabel('Text'), null);
  await page.keyboard.type('The Marigold sank.');
  await reach(page, button('Seal', panel.dialog));
  await expect(page.locator('dialog[open]')).toHaveCount(0);
  await reach(page, button('Decipher'));
  await expect(panel.card('Ledger')).toContainText('The Marigold sank.');
  await reach(page, panel.root.getByRole('tab', { name: 'Fragments' }), 'Home');
  await reach(page, panel.root.getByLabel('Ask the Lorekeeper'), null);
  model.reply = 'It sank [1].';
  await page.keyboard.type('What of the Marigold?\n');

  await expect(panel.root.getByRole('button', { name: 'Ledger (confirmed, 100%)' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(panel.root).toBeHidden();
});

test('the settings and the drawer under Extensions are accessible', async ({ tavern, page }) => {
  await page.locator('#extensions-settings-button .drawer-toggle').click();
  await page.getByText('RoleForge', { exact: true }).locator('visible=true').click();
  await expect(page.getByRole('button', { name: 'Open RoleForge' })).toBeVisible();
  expect(await tavern.axe('.inline-drawer .rf-root')).toEqual([]);
  await page.locator('#extensions-settings-button .drawer-toggle').click();

  await tavern.run('/rf settings');
  for (const name of ['Storage and the server plugin', 'Fragments', 'Scenes and recaps', 'Entry types and prompts'])
    await topDialog(page).getByText(name, { exact: true }).click();
  await expectAccessible(tavern);
});
