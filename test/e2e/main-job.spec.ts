import { expect, test } from '../support/fixtures';
import {
  addHarbourCampaign,
  expectHarbourLore,
  expectHarbourLoreInModal,
  HARBOUR,
  QUESTION,
} from '../support/harbour-book';

const testOn = (hostOptions) => test.extend({ hostOptions: [hostOptions, { scope: 'worker' }] });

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
  await expectHarbourLoreInModal(page);
  expect(tavern.errors).toEqual([]);
}

test('a book imported in the panel reaches the model, and the reply shows it after a reload', importAndPlay);

testOn({ version: '1.16.0' })('the same works on the oldest SillyTavern that the manifest allows', importAndPlay);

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
  await tavern.reload();
  tavern.needsReload = true;
  expect(await page.evaluate(() => 'roleforgeInterceptor' in globalThis)).toBe(false);
  await tavern.newChat();
  expect((await tavern.say(QUESTION)).raw).toBe(withRoleForge.raw);
});
