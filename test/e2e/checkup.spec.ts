import { expect, test } from '../support/fixtures';
import { playWith, writeBook } from '../support/lore';
import { expectAccessible, press, topDialog } from '../support/panel';

const harbour = [
  { title_memo: 'Tides', content: 'The tide rules all.', constant: true },
  { title_memo: 'Ferry', key: ['ferry'], content: 'The ferry is rowed by Odo.', sticky: 1 },
  { title_memo: 'Odo', key: ['Odo'], content: 'He is deaf in one ear.' },
  { title_memo: 'Storm', key: ['storm'], content: 'A storm brews.', useProbability: true, probability: 0 },
  { title_memo: 'Gulls', key: ['/^(\\w+\\s?)+$/'], content: 'The gulls steal.' },
  { title_memo: 'Charter', key: ['charter'], content: 'Whereas the port is free, '.repeat(150) },
  { title_memo: 'Bell', key: ['bell', 'the'], content: 'The bell is cracked.' },
];

test('a finding is marked in the editor, fixed, and undone', async ({ tavern, page, api }) => {
  const uuid = await writeBook(tavern, 'Harbour', harbour, { token_budget: 300 });
  const storm = async () => (await api.get(`/lorebooks/${uuid}/entries`))[3];
  await playWith(tavern, [uuid]);
  await tavern.run('/rf checkup');
  const dialog = topDialog(page);
  await expect(dialog.getByText('3 errors')).toBeVisible();
  await expect(dialog.getByRole('heading', { name: 'Runaway pattern' })).toBeVisible();

  await press(page, 'Set it to 100%');
  await expect(dialog.getByText('2 errors')).toBeVisible();
  expect((await storm()).probability).toBe(100);
  await expectAccessible(tavern);
  await press(page, 'Undo');
  await expect(dialog.getByText('3 errors')).toBeVisible();
  expect((await storm()).probability).toBe(0);

  await press(page, 'Storm');
  await expect(dialog.getByRole('img', { name: 'Error: No chance' })).toBeVisible();
  await press(page, 'Set it to 100%');
  await expect(dialog.getByRole('img', { name: 'Error: No chance' })).toBeHidden();
  expect(tavern.errors).toEqual([]);
});
