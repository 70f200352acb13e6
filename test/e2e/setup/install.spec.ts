import { exec } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { test as base, expect } from '@playwright/test';
import { expectAccessible, press } from '../../support/browser/dialogs';
import { pageApi } from '../../support/browser/page-api';
import { Tavern } from '../../support/browser/tavern';
import { addHarbourCampaign, expectHarbourLore, HARBOUR, QUESTION } from '../../support/harbour-book';
import { serveRepository } from '../../support/host/git-server';
import { startHost } from '../../support/host/host';
import { commitAll, copyOfProject, git } from '../../support/project';

/** Each test installs into a SillyTavern of its own, which has never seen RoleForge. */
const test = base.extend({
  tavern: async ({ browser }, use) => {
    const host = await startHost({ extension: false, plugin: false });
    const tavern = await Tavern.open(browser, host);
    await use(tavern);
    await tavern.close();
    await host.close();
  },
});
test.slow();

const LETTER = 'The key is under the third stone.';

const shell = (command, cwd) => promisify(exec)(command, { cwd, env: { ...process.env, NODE_OPTIONS: '' } });
const panel = (page) => page.getByRole('dialog', { name: 'RoleForge' });
const script = (page) => page.locator('script[src*="roleforge"]');

function replaceIn(file, pattern, replacement) {
  const text = fs.readFileSync(file, 'utf8');
  expect(text).toMatch(pattern);
  fs.writeFileSync(file, text.replace(pattern, replacement));
}

async function buildVersion(project, version) {
  for (const file of ['package.json', 'manifest.json']) {
    replaceIn(path.join(project, file), /"version": ".*"/, `"version": "${version}"`);
  }
  await shell('node build.mjs', project);
}

async function restart({ server }) {
  await server.kill('SIGTERM');
  await server.boot();
}

/** Does what the settings say, with the lines that it shows. */
async function addPluginAsShown(tavern) {
  const { host, page } = tavern;
  await tavern.run('/rf set-up');
  await panel(page).getByText('How to add it').click();
  const shown = panel(page).locator('code');
  await expect(shown).toHaveCount(2);
  const [setting, command] = await shown.allTextContents();
  replaceIn(path.join(host.folder, 'config.yaml'), /^enableServerPlugins: .*$/m, setting);
  await shell(command, host.folder);
  await restart(host);
}

async function pressInExtensionList(page, button) {
  await page.locator('#extensions-settings-button .drawer-toggle').click();
  await page.locator('#extensions_details').click();
  await page.locator('.extension_block', { hasText: 'RoleForge' }).locator(button).click();
}

const filesIn = (folder) => fs.readdirSync(folder).map((file) => fs.readFileSync(path.join(folder, file), 'utf8'));

test('RoleForge is installed from a git address, updated and removed, and chats and native books stay', async ({
  tavern,
}) => {
  const { host, page, api } = tavern;
  const repository = await copyOfProject();
  await git(repository, 'init', '--quiet');
  await buildVersion(repository, '1.0.0');
  await commitAll(repository, 'The first release');
  const origin = await serveRepository(repository);
  await tavern.addNativeBook('Greywater', HARBOUR, { activate: false });
  const nativeBooks = () => filesIn(path.join(host.accountFolder(), 'worlds'));
  const booksBefore = nativeBooks();
  const sidePanel = page.getByRole('complementary', { name: 'Decipher' });

  await test.step('the extension comes from SillyTavern’s own menu', async () => {
    await page.locator('#extensions-settings-button .drawer-toggle').click();
    await page.locator('#third_party_extension_button').click();
    await page.locator('dialog[open] .popup-input').fill(`${origin.url}/roleforge`);
    await page.getByText('Install just for me').click();
    if (host.version !== '1.16.0') await page.getByText('Yes, install it').click();
    await page.getByText('RoleForge', { exact: true }).locator('visible=true').click();
    await page.getByRole('button', { name: 'Open RoleForge' }).click();
  });

  await test.step('with no plugin, the side panel deciphers a file, and a campaign has its lore', async () => {
    await expect(panel(page).getByText('Bring lore into your story')).toBeVisible();
    await page.keyboard.press('Escape');
    await tavern.run('/rf-fragments fragments');
    await sidePanel.getByRole('button', { name: 'Start a campaign' }).click();
    await press(page, 'Start');
    const chooser = page.waitForEvent('filechooser');
    await sidePanel.getByRole('button', { name: 'Add files' }).click();
    await (await chooser).setFiles({ name: 'Letter.txt', mimeType: 'text/plain', buffer: Buffer.from(LETTER) });
    await sidePanel.getByRole('button', { name: 'Decipher', exact: true }).click();
    await expect(sidePanel).toContainText(LETTER);
    await addHarbourCampaign(pageApi(page, api));
    await tavern.run('/rf-campaign Harbour');
    expectHarbourLore(await tavern.say(QUESTION));
    expect((await api.fetch('GET', '/health')).status).toBe(404);
    expect(await tavern.toasts('warning')).toEqual([]);
  });

  await test.step('the plugin comes by the steps that the panel shows, and takes the library over without a reload', async () => {
    await tavern.run('/rf set-up');
    await expect(panel(page)).toContainText('of 128 MB used');
    await expectAccessible(tavern);
    await addPluginAsShown(tavern);
    await panel(page).getByRole('button', { name: 'Look for the plugin' }).click();
    await expect.poll(() => tavern.toasts('success')).toContainEqual(expect.stringContaining('has moved'));
    await page.keyboard.press('Escape');
    expectHarbourLore(await tavern.say(QUESTION));
    const [{ id }] = await api.get('/worlds');
    expect(await api.get(`/worlds/${id}/fragments`)).toMatchObject([{ title: 'Letter' }]);
    await tavern.reload();
  });

  await test.step('the updated extension asks for the plugin’s update, after which the library is as it was', async () => {
    await buildVersion(repository, '1.1.0');
    await commitAll(repository, 'The second release');
    await pressInExtensionList(page, '.btn_update');
    await expect.poll(() => tavern.toasts('success')).toContainEqual(expect.stringContaining('updated'));
    await tavern.reload();
    await expect.poll(() => tavern.toasts('warning')).toContainEqual(expect.stringContaining('node plugins.js update'));
    await shell('node plugins.js update', host.folder);
    await restart(host);
    expect(await api.get('/health')).toMatchObject({ version: '1.1.0' });
    await tavern.reload();
    expectHarbourLore(await tavern.say(QUESTION));
  });

  await test.step('with both removed, the chat goes on and the native book works', async () => {
    const texts = async () => (await tavern.messages()).map(({ mes }) => mes);
    const chatBefore = await texts();
    await pressInExtensionList(page, '.btn_delete');
    await Promise.all([page.waitForEvent('load'), page.locator('dialog[open] .popup-button-ok').last().click()]);
    await host.server.kill('SIGTERM');
    fs.rmSync(path.join(host.folder, 'plugins/roleforge'), { recursive: true });
    await host.server.boot();
    await tavern.load();

    await expect(script(page)).toHaveCount(0);
    expect(await texts()).toEqual(chatBefore);
    expect(nativeBooks()).toEqual(booksBefore);
    await tavern.run('/world silent=true state=on Greywater');
    expectHarbourLore(await tavern.say(QUESTION));
  });
  await origin.close();
});

test('both halves, and the translation, work from an npm pack archive', async ({ tavern }) => {
  const project = await copyOfProject();
  await buildVersion(project, '1.0.0');
  await shell('npm pack --silent && tar -xzf roleforge-1.0.0.tgz', project);
  fs.cpSync(path.join(project, 'package'), path.join(tavern.host.accountFolder(), 'extensions/roleforge'), {
    recursive: true,
  });
  await tavern.reload();
  await addPluginAsShown(tavern);
  await addHarbourCampaign(tavern.api);
  await tavern.page.evaluate(() => localStorage.setItem('language', 'zh-cn'));
  await tavern.reload();
  await tavern.run('/rf-campaign Harbour');
  expectHarbourLore(await tavern.say(QUESTION));
  await tavern.run('/rf start');
  await expect(tavern.page.getByRole('tab', { selected: true })).toHaveText(/\p{Script=Han}/u);
});
