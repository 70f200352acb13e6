import { expect, test } from '../support/fixtures';
import { addHarbourCampaign, expectHarbourLore, HARBOUR, QUESTION } from '../support/harbour-book';

const testOn = (hostOptions) => test.extend({ hostOptions: [hostOptions, { scope: 'worker' }] });

async function expectLoreInModal({ page }) {
  await page.locator('.last_mes .rf-lore-button').click();
  const modal = page.getByRole('dialog', { name: 'Lore in reply #2' });
  for (const text of ['🔵 1 constant', '🟢 2 normal', 'Harbour', 'The town', 'The ferry', 'The captain']) {
    await expect(modal).toContainText(text, { useInnerText: true });
  }
  await expect(modal).not.toContainText('vectorized');
}

async function importAndPlay({ tavern, page }) {
  await tavern.run('/rf');
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  const importing = page.getByRole('dialog', { name: 'Import books' });
  const choose = importing.getByRole('button', { name: /Choose files/ });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), choose.click()]);
  const buffer = Buffer.from(JSON.stringify(HARBOUR));
  await chooser.setFiles({ name: 'Harbour.json', mimeType: 'application/json', buffer });
  await importing.getByRole('button', { name: 'Use in this chat' }).click();
  await expect(importing).toContainText('Active in this chat');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Back to the chat' }).click();

  expectHarbourLore(await tavern.say(QUESTION));
  await tavern.reload();
  await expectLoreInModal(tavern);
  expect(tavern.errors).toEqual([]);
}

test('a book imported in the panel reaches the model, and the reply shows it after a reload', importAndPlay);

testOn({ version: '1.16.0' })('the same works on the oldest SillyTavern that the manifest allows', importAndPlay);

testOn({ plugin: false })(
  'without the plugin, a reply shows the lore of SillyTavern’s own book',
  async ({ tavern }) => {
    await tavern.addNativeBook('Harbour', HARBOUR);
    expectHarbourLore(await tavern.say(QUESTION));
    await tavern.reload();
    await expectLoreInModal(tavern);
  },
);

test('with nothing assigned to the chat, the request is byte for byte the one sent without RoleForge', async ({
  tavern,
  page,
  api,
}) => {
  await addHarbourCampaign(api, 'Elsewhere');
  await tavern.addNativeBook('Greywater', HARBOUR);
  const withRoleForge = await tavern.say(QUESTION);
  expectHarbourLore(withRoleForge);

  await page.route('**/third-party/roleforge/**', (route) => route.abort());
  try {
    await tavern.reload();
    expect(await page.evaluate(() => 'roleforgeInterceptor' in globalThis)).toBe(false);
    await tavern.newChat();
    expect((await tavern.say(QUESTION)).raw).toBe(withRoleForge.raw);
  } finally {
    await page.unrouteAll();
    await tavern.reload();
  }
});
