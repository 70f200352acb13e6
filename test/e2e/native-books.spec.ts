import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expectAccessible, press, topDialog } from '../support/browser/dialogs';
import { nativeEntry, writeBook } from '../support/browser/lore';
import { expect, test } from '../support/fixtures';

const SAVE_ROUTE = '**/api/worldinfo/edit';

/** Sparse and with unknown fields in odd places, as files from other programs are. */
const aFile = () => ({
  author: 'kept',
  entries: {
    0: {
      odd: [1],
      content: 'The ferry sails at dusk.',
      uid: 0,
      key: ['ferry'],
      comment: 'Ferry',
      order: 5,
      position: 0,
    },
    1: nativeEntry(1, { comment: 'Bell', key: ['bell'], content: 'The bell rings for the ferry.', sticky: null }),
    2: nativeEntry(2, { comment: 'Tide', key: ['tide'], content: 'The tide is late.' }),
  },
  trailer: { kept: true },
});

const field = (page, name) => topDialog(page).getByRole('textbox', { name, exact: true });
const saveState = (page) => page.locator('.rf-entry-pane .rf-save-state');
const hostTitle = (page, uid) => page.locator(`#world_popup_entries_list .world_entry[uid="${uid}"] [name="comment"]`);
const asWritten = (file) => JSON.stringify(file, null, 4);

function fileOf({ host }, name) {
  const at = path.join(host.accountFolder(), 'worlds', `${name}.json`);
  const text = () => readFileSync(at, 'utf8');
  const entries = () => JSON.parse(text()).entries;
  /** As another device would, past this page. */
  const change = (edit) => {
    const file = JSON.parse(text());
    edit(file.entries);
    writeFileSync(at, asWritten(file));
  };
  return { text, entries, change };
}

async function openBook(tavern, name) {
  await tavern.run('/rf books');
  await tavern.page.getByLabel('Search every book').fill('');
  await press(tavern.page, new RegExp(`^${name} `));
}

const inHostEditor = (tavern, name) => tavern.call('/scripts/world-info.js', 'reloadEditor', name, true);

test('a World Info file is listed, searched and edited in place, and the next message sees it', async ({
  tavern,
  page,
}) => {
  await tavern.addNativeBook('Quay', aFile());
  await tavern.addNativeBook(
    'Inn',
    { entries: { 0: nativeEntry(0, { content: 'No ferry here.' }) } },
    { activate: false },
  );
  // SillyTavern 1.16.0 adds a number to the name.
  const diary = await tavern.run('/getchatbook name=Diary');
  await writeBook(tavern, 'Notes', [{ title_memo: 'Toll', content: 'The ferry costs a penny.' }]);
  await inHostEditor(tavern, 'Quay');
  const file = fileOf(tavern, 'Quay');

  await tavern.run('/rf books');
  const card = (name) => page.locator('.rf-book-card', { hasText: name });
  await expect(card('Quay')).toContainText(/World Info file.*every chat \(global\).*In this chat/);
  await expect(card('Quay')).toContainText('3 entries');
  await expect(card('Diary')).toContainText(/chat lore.*In this chat/);
  await expect(card('Inn')).not.toContainText('In this chat');
  await page.getByLabel('Search every book').fill('ferry');
  await expect(page.locator('.rf-search-result strong')).toHaveText(['Ferry', 'Toll', '#0', 'Bell']);
  await expectAccessible(tavern);
  expect(file.text()).toBe(asWritten(aFile()));

  await press(page, /^Ferry Quay/);
  await expect(page.locator('.rf-col-edited')).toHaveCount(0);
  await field(page, 'Title/Memo').fill('Night ferry');
  await field(page, 'Content').fill('The ferry sails at midnight.');
  await expect(saveState(page)).toHaveText('Saved');
  const edited = aFile();
  Object.assign(edited.entries[0], { comment: 'Night ferry', content: 'The ferry sails at midnight.' });
  expect(file.text()).toBe(asWritten(edited));
  await expect(hostTitle(page, 0)).toHaveValue('Night ferry');

  await press(page, 'History');
  await press(page, 'Restore this version');
  await expect(field(page, 'Content')).toHaveValue('The ferry sails at dusk.');
  await press(page, 'Delete entry');
  await press(page, 'Deleted entries');
  await press(page, 'Restore Ferry');
  await expect(topDialog(page)).toContainText('No deleted entries');
  expect(file.text()).toBe(asWritten(aFile()));
  await page.keyboard.press('Escape');

  await press(page, 'Export');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, /^Save as SillyTavern/)]);
  expect(readFileSync(await download.path(), 'utf8')).toBe(file.text());

  await page.evaluate(() => document.querySelector<HTMLDialogElement>('dialog[open]')?.close());
  expect(JSON.parse(await tavern.run('/rf-books native'))).toEqual([diary, 'Inn', 'Quay']);
  await tavern.run('/rf-entry-set book=Quay uid=2 The tide has turned.');
  expect((await tavern.say('How is the tide?')).text).toContain('The tide has turned.');
});

test("an edit opens no book in SillyTavern's editor", async ({ tavern, page }) => {
  await tavern.addNativeBook('Abbey', aFile());
  const hostBook = page.locator('#world_editor_select');
  await hostBook.selectOption('', { force: true });
  await expect(hostBook.locator('option[value="0"]')).toHaveText('Abbey');
  await tavern.run('/rf-entry-set book=Abbey uid=0 Moored.');
  expect(fileOf(tavern, 'Abbey').entries()[0].content).toBe('Moored.');
  expect(await hostBook.inputValue()).toBe('');
});

test("edits of SillyTavern's editor, of a script and of another device are all kept", async ({ tavern, page }) => {
  await tavern.addNativeBook('Pier', aFile());
  await tavern.addNativeBook('Mill', aFile());
  const [pier, mill] = [fileOf(tavern, 'Pier'), fileOf(tavern, 'Mill')];
  await tavern.run('/rf-entry-get book=Pier 0');
  await inHostEditor(tavern, 'Pier');

  pier.change((entries) => {
    entries[1].content = 'From the phone.';
    entries[3] = nativeEntry(3, { content: 'New on the phone.' });
  });
  // SillyTavern saves this a second later, so it is still unsaved when the command runs.
  await hostTitle(page, 2).evaluate((input: HTMLInputElement) => {
    input.value = 'Spring tide';
    input.dispatchEvent(new Event('input', { bubbles: true }));
  });
  const hostSave = page.waitForResponse(SAVE_ROUTE).then(() => page.waitForResponse(SAVE_ROUTE));
  await tavern.run('/rf-entry-set book=Pier uid=1 field=title_memo Great bell');
  await hostSave;
  expect(pier.entries()).toMatchObject({
    1: { comment: 'Great bell', content: 'From the phone.' },
    2: { comment: 'Spring tide' },
    3: { content: 'New on the phone.' },
  });

  // One timer holds the pending save of every book.
  await tavern.run('/setentryfield file=Mill uid=0 field=content Ground. | /rf-entry-set book=Pier uid=0 Moored.');
  await expect.poll(() => mill.entries()[0].content).toBe('Ground.');

  await openBook(tavern, 'Pier');
  await press(page, 'Ferry');
  await expect(field(page, 'Content')).toHaveValue('Moored.');
  pier.change((entries) => Object.assign(entries[0], { content: 'Sunk, says the phone.' }));
  await field(page, 'Content').fill('Afloat.');
  await press(page, 'Compare');
  expect(pier.entries()[0].content).toBe('Sunk, says the phone.');
  await press(page, 'Keep both');
  await expect(saveState(page)).toHaveText('Saved');
  expect(pier.entries()).toMatchObject({ 0: { content: 'Sunk, says the phone.' }, 4: { content: 'Afloat.' } });
});

test('a failed save is shown and kept, follows a rename, and never brings a deleted book back', async ({
  tavern,
  page,
}) => {
  await tavern.addNativeBook('Dock', aFile());
  await openBook(tavern, 'Dock');
  await press(page, 'Tide');
  await field(page, 'Title/Memo').fill('Neap tide');
  await expect(saveState(page)).toHaveText('Saved');

  const refuse = (route) =>
    route.request().postDataJSON().name === 'Dock' ? route.fulfill({ status: 500 }) : route.continue();
  await page.route(SAVE_ROUTE, refuse);
  await field(page, 'Content').fill('Typed while the disk was full.');
  await expect(topDialog(page)).toContainText('“Dock” could not be saved. SillyTavern answered with status 500.');
  expect(fileOf(tavern, 'Dock').entries()[2].content).toBe('The tide is late.');

  await inHostEditor(tavern, 'Dock');
  await expect(hostTitle(page, 2)).toHaveValue('Neap tide');
  await page.locator('#world_popup_name_button').dispatchEvent('click');
  await page.locator('dialog[open] .popup-input:visible').fill('Wharf');
  await page.locator('dialog[open] .popup-button-ok:visible').click();
  await expect(page.locator('.rf-book-name h3')).toHaveText('Wharf');
  await expect(saveState(page)).toHaveText('Saved');
  expect(fileOf(tavern, 'Wharf').entries()[2].content).toBe('Typed while the disk was full.');
  await press(page, 'History');
  await expect(topDialog(page).locator('.rf-collapsible').last()).toContainText('Title/Memo');
  await page.keyboard.press('Escape');

  await tavern.api.host('/api/worldinfo/delete', { name: 'Wharf' });
  await field(page, 'Content').fill('Typed after it was deleted elsewhere.');
  await expect(topDialog(page)).toContainText(
    'Your edit of “Neap tide” is not saved. SillyTavern has no book named “Wharf”',
  );
  expect(fileOf(tavern, 'Wharf').text).toThrow('ENOENT');
  await press(page, 'Compare');
  await press(page, 'Discard my edit');
  tavern.errors.length = 0;
});

test('an old copy that an extension saves leaves our text in History, and filing is undone', async ({
  tavern,
  page,
}) => {
  await tavern.addNativeBook('Slip', aFile());
  const file = fileOf(tavern, 'Slip');
  await tavern.run('/rf-entry-set book=Slip uid=0 The ferry is sunk.');
  await tavern.call('/scripts/world-info.js', 'saveWorldInfo', 'Slip', aFile(), true);
  await expect(page.locator('.toast-warning')).toContainText('put an earlier text back in “Slip”');

  await tavern.run('/rf books');
  await press(page, 'Put books in folders, or tag them');
  await topDialog(page).getByRole('checkbox', { name: 'Slip' }).check();
  await topDialog(page).getByLabel('Change their folder').check();
  await topDialog(page).getByLabel('Folder', { exact: true }).fill('Docks');
  await press(page, 'Change 1 book');
  await expect.poll(file.text).toContain('Docks');
  await press(page, 'Undo');
  await expect.poll(file.text).toBe(asWritten(aFile()));

  await openBook(tavern, 'Slip');
  await press(page, 'Ferry');
  await press(page, 'History');
  await topDialog(page).getByRole('button', { name: 'Restore this version' }).first().click();
  await expect(field(page, 'Content')).toHaveValue('The ferry is sunk.');
});

test('removing a link leaves its World Info file as it is', async ({ tavern, page, api }) => {
  await tavern.addNativeBook('Jetty', aFile(), { activate: false });
  await api.post('/lorebooks', { name: 'Jetty', link: 'Jetty' });
  await tavern.run('/rf books');
  await press(page, 'Import');
  await page.getByRole('tab', { name: 'SillyTavern books' }).click();
  await press(page, 'Remove the link to Jetty');
  await press(page, 'Remove');
  await expect.poll(() => api.get('/lorebooks')).toEqual([]);
  expect(fileOf(tavern, 'Jetty').text()).toBe(asWritten(aFile()));
});
