import { expectAccessible, press, topDialog } from '../support/browser/dialogs';
import { nativeBook } from '../support/browser/lore';
import { expect, test } from '../support/fixtures';

test.use({ hostOptions: { plugin: false } });

const GATE = nativeBook([
  { comment: 'Wardens', key: ['Warden'], content: 'LORE-WARDEN' },
  { comment: 'The goddess', key: ['Hope'], content: 'LORE-GODDESS' },
]);
const MAP = nativeBook([{ comment: 'The realm', key: ['Eldoria'], content: 'LORE-REALM' }]);
const MESSAGE = 'I hope the Wardens let us into Eldorai.';

const loreIn = ({ text }) => (text.match(/LORE-\w+/g) ?? []).sort();
async function loreInNewChat(tavern) {
  await tavern.newChat();
  return loreIn(await tavern.say(MESSAGE));
}

test('/rf-matching sets one book or all, with no plugin and no campaign, and the modal says why', async ({
  tavern,
  page,
}) => {
  await tavern.addNativeBook('Gate', GATE);
  await tavern.addNativeBook('Old map', MAP);
  const byHost = await tavern.say(MESSAGE);
  expect(loreIn(byHost)).toEqual(['LORE-GODDESS']);

  await tavern.run('/rf-matching book="Old map" forgiving');
  expect(await loreInNewChat(tavern)).toEqual(['LORE-GODDESS', 'LORE-REALM']);
  await tavern.run('/rf-matching forgiving');
  expect(await loreInNewChat(tavern)).toEqual(['LORE-REALM', 'LORE-WARDEN']);

  await tavern.run('/rf-lore');
  const dialog = topDialog(page);
  await expect(dialog).toContainText('read “Wardens” as the plural of “Warden”');
  await expect(dialog).toContainText('read “Eldorai” as a misspelling of “Eldoria”');
  await dialog.getByRole('tab', { name: 'Why not?' }).click();
  await expect(dialog).toContainText('read “hope” as an everyday word');
  await press(page, 'Close');

  await tavern.run('/rf-matching loose');
  expect(await tavern.toasts('error')).toEqual([expect.stringContaining('Give exact or forgiving')]);
  await tavern.run('/rf-matching exact');
  await tavern.newChat();
  expect((await tavern.say(MESSAGE)).text).toBe(byHost.text);
});

test('the switch first shows what it would have changed, and a message goes out without the word list', async ({
  tavern,
  page,
}) => {
  await tavern.addNativeBook('Gate', GATE);
  await tavern.say(MESSAGE);
  await tavern.run('/rf settings');
  const forAll = page.getByRole('switch', { name: 'Forgiving matching in all books' });
  await forAll.click();
  await expect(topDialog(page).getByRole('listitem')).toHaveText([
    /Wardens joins 1 reply.*plural/,
    /The goddess leaves 1 reply.*everyday word/,
  ]);
  await expectAccessible(tavern);
  await expect(forAll).not.toBeChecked();
  const saved = page.waitForResponse(
    (response) => response.url().endsWith('/settings/save') && /"forgiving":true/.test(response.request().postData()),
  );
  await press(page, 'Switch it on');
  await expect(forAll).toBeChecked();
  await saved;

  let release: () => void;
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route('**/chunks/english-matcher-*', (route) => held.then(() => route.continue()));
  await tavern.reload();
  await tavern.setDeadlineFactor(1);
  expect(await loreInNewChat(tavern)).toEqual(['LORE-GODDESS']);
  expect(await tavern.toasts('warning')).toEqual([expect.stringContaining('Keys were matched exactly')]);
  release();
  await tavern.run('/rf-matching forgiving');
  expect(await loreInNewChat(tavern)).toEqual(['LORE-WARDEN']);
  await page.unroute('**/chunks/english-matcher-*');
});
