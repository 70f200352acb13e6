import { test as base, expect } from '@playwright/test';
import { expectAccessible, press, topDialog } from '../../support/browser/dialogs';
import { Tavern } from '../../support/browser/tavern';
import { addHarbourCampaign, expectHarbourLore, QUESTION } from '../../support/harbour-book';
import { startHost } from '../../support/host/host';

const PLUGIN = '**/api/plugins/roleforge/**';

const test = base.extend({
  tavern: async ({ browser }, use) => {
    const host = await startHost();
    const tavern = await Tavern.open(browser, host);
    await use(tavern);
    await tavern.close();
    await host.close();
  },
});

test('a user of the released plugin who updates while it is off is told, and later chooses a library', async ({
  tavern,
}) => {
  const { page, api } = tavern;
  await addHarbourCampaign(api);
  await tavern.run('/rf-campaign Harbour');
  // The release left a bound chat, and no setting. Another chat is open, so only the recent chats can tell.
  await tavern.newChat();
  await page.evaluate(() => delete SillyTavern.getContext().extensionSettings.roleforge);
  await page.route(PLUGIN, (route) => route.fulfill({ status: 404, body: 'Not found' }));
  await tavern.reload();
  await expect.poll(() => tavern.toasts('warning')).toEqual([expect.stringContaining('a library that is not here')]);
  await tavern.run('/rf set-up');
  await expect(topDialog(page)).toContainText('your books and campaigns are still in it');
  await expectAccessible(tavern);

  await page.evaluate(() => RoleForge.request('POST', '/lorebooks', { name: 'Made meanwhile' }));
  await page.unrouteAll();
  await press(page, 'Try now');
  await press(page, 'Choose a library');
  await expect(page.getByRole('region', { name: 'From your account’s files' })).toContainText('Made meanwhile');
  await expectAccessible(tavern);
  await page.getByRole('region', { name: 'From the server plugin' }).getByRole('button').click();

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download it as a backup' }).click();
  expect((await download).suggestedFilename()).toMatch(/\.rfbackup$/);
  await expectAccessible(tavern);
  await tavern.reload();
  await tavern.run('/rf-campaign Harbour');
  expectHarbourLore(await tavern.say(QUESTION));
  expect(await tavern.toasts('warning')).toEqual([]);
});
