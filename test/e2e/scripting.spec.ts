import { expect, test } from '../support/fixtures';

test('a script creates, finds, reads, changes and deletes an entry', async ({ tavern, api }) => {
  const { uuid } = await api.post<{ uuid: string }>('/lorebooks', { name: 'Old Harbour' });
  const book = 'book="Old Harbour"';
  await tavern.run(`/rf-entry-create ${book} title=Bell It rings for the ferry.`);
  const uid = await tavern.run(`/rf-entry-create ${book} title=Boat key="ferry, /ro{1,2}w/i" It sails at dusk.`);
  expect(await tavern.run('/rf-books')).toBe('["Old Harbour"]');
  expect(await tavern.run(`/rf-entry-find ${book} ferry | /rf-entry-get ${book}`)).toBe('It sails at dusk.');
  expect(await tavern.run(`/rf-entry-get ${book} field=key ${uid}`)).toBe('["ferry","/ro{1,2}w/i"]');
  await tavern.run(`/rf-entry-set ${book} uid=${uid} field=enabled false`);
  expect(await api.get(`/lorebooks/${uuid}/entries/${uid}`)).toMatchObject({ enabled: false });

  await tavern.run(`/rf-entry-set ${book} uid=${uid} field=probability 400`);
  expect(await tavern.toasts('error')).toEqual([expect.stringContaining('probability')]);
  await tavern.run(`/rf-entry-find ${book} nothing | /rf-entry-delete ${book}`);
  expect(JSON.parse((await tavern.run(`/rf-entries ${book}`)) ?? '')).toHaveLength(2);
  await tavern.run(`/rf-entry-delete ${book} ${uid}`);
  expect(await api.get(`/lorebooks/${uuid}/entries`)).toMatchObject([{ title_memo: 'Bell' }]);
});

test('another extension writes an entry, and gets an event for the reply that used it', async ({
  tavern,
  page,
  api,
}) => {
  const { uuid } = await api.post<{ uuid: string }>('/lorebooks', { name: 'Harbour' });
  const world = await api.post<{ id: number }>('/worlds', { name: 'Coast' });
  await api.patch(`/worlds/${world.id}/lorebooks`, { add: [uuid] });
  await api.post('/campaigns', { worldId: world.id, name: 'Winter' });
  await tavern.run('/rf-campaign Winter');

  await page.evaluate(
    `RoleForge.createEntry('Harbour', { title_memo: 'Boat', key: ['ferry'], content: 'It is late.' })`,
  );
  await page.evaluate(
    `SillyTavern.getContext().eventSource.once('roleforge_record', (record) => { window.lastRecord = record })`,
  );
  expect((await tavern.say('The ferry?')).text).toContain('It is late.');
  await expect
    .poll(() => page.evaluate('window.lastRecord'))
    .toMatchObject({ messageId: 2, entries: [{ world: 'Harbour', comment: 'Boat', strategy: 'normal' }] });
});
