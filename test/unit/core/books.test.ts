import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { startCore } from '../../support/core/start-core';
import { aBook, aCampaign, add, bookNames, edit, refusal, remove, textsOf } from './builders';

test("a book made here gets RoleForge's rules, with settings given nested or flat", async () => {
  const core = await startCore();
  const response = await core.send('POST', '/lorebooks', {
    name: 'Harbour',
    scan_depth: 9,
    settings: { token_budget: 50 },
  });
  expect(response.status).toBe(201);
  expect(await response.json()).toMatchObject({
    uuid: expect.stringMatching(/^[0-9a-f]{8}-[0-9a-f]{4}-4/),
    settings: { rules: 'roleforge', scan_depth: 9, token_budget: 50, recursive_scanning: true, recursion_limit: 5 },
    entries: [],
  });
});

test('a partial update leaves the other details as they were', async () => {
  const core = await startCore();
  const body = {
    name: 'Harbour',
    description: 'Docks',
    scan_depth: 9,
    foreign: { by: 'me' },
    entries: [{ content: 'Ferry' }],
  };
  const book = await core.call(routes.createBook, { body });
  const after = await core.call(routes.putBook, { params: book, body: { settings: { recursive_scanning: false } } });
  const settings = { ...book.settings, recursive_scanning: false };
  expect(after).toEqual({ ...book, settings, revision: book.revision + 1, updatedAt: expect.any(String) });
});

test('a fetched book can be sent back, but an edit to its entries is refused and not dropped', async () => {
  const core = await startCore();
  const book = await aBook(core, 'Harbour', ['Ferry']);
  const put = (changes) => core.call(routes.putBook, { params: book, body: { ...book, ...changes } });
  expect((await put({ name: 'Port' })).name).toBe('Port');
  await expect(put({ entries: [] })).rejects.toMatchObject(refusal(400, 'entries'));
});

test('applying a dormant setting takes it off the dormant list', async () => {
  const core = await startCore();
  const body = { name: 'Old', rules: 'sillytavern', dormantSettings: { scan_depth: 7, token_budget: 300 } };
  const book = await core.call(routes.createBook, { body });
  const after = await core.call(routes.updateBook, { params: book, body: { scan_depth: 7 } });
  expect([after.settings.scan_depth, after.settings.token_budget, after.dormantSettings]).toEqual([
    7,
    null,
    { token_budget: 300 },
  ]);
});

test('a duplicate has a free name, the same entries and a life of its own', async () => {
  const core = await startCore();
  const book = await aBook(core, 'Harbour', ['Ferry', 'Tolls']);
  await remove(core, book, 1);
  const copy = await core.call(routes.duplicateBook, { params: book });
  await core.call(routes.duplicateBook, { params: book });
  await edit(core, copy, 2, { content: 'No tolls' });
  expect((await bookNames(core)).sort()).toEqual(['Harbour', 'Harbour (copy 2)', 'Harbour (copy)']);
  expect([await textsOf(core, book), await textsOf(core, copy)]).toEqual([['Tolls'], ['No tolls']]);
});

test("a linked book follows SillyTavern's rules and holds no entries", async () => {
  const core = await startCore();
  const book = await core.call(routes.createBook, { body: { name: 'Memories', link: 'memories' } });
  expect(book).toMatchObject({ link: 'memories', settings: { rules: 'sillytavern', scan_depth: null } });
  await expect(add(core, book, { content: 'Ferry' })).rejects.toMatchObject({ code: 'linked-book' });
  await expect(core.call(routes.exportBook, { params: book })).rejects.toMatchObject({ code: 'linked-book' });
  const stored = await aBook(core, 'Harbour', ['Ferry']);
  const linking = core.call(routes.updateBook, { params: stored, body: { link: 'memories' } });
  await expect(linking).rejects.toMatchObject(refusal(400, 'link'));
});

test('deleting a book removes its assignments, and restoring it puts them back in place', async () => {
  const core = await startCore();
  const { world, campaign } = await aCampaign(core);
  const [first, book, last] = [await aBook(core), await aBook(core, 'Middle', ['Ferry']), await aBook(core)];
  await core.call(routes.assignToWorld, { params: world, body: { add: [first.uuid, book.uuid, last.uuid] } });
  await core.call(routes.assignToCampaign, { params: campaign, body: { add: [book.uuid] } });
  const before = await core.call(routes.library);
  expect(await core.call(routes.bookUses, { params: book })).toEqual({
    worlds: [{ id: world.id, name: world.name }],
    campaigns: [{ id: campaign.id, worldId: world.id, name: campaign.name }],
  });

  const { trashId } = await core.call(routes.deleteBook, { params: book });
  const without = { worlds: [{ lorebooks: [first.uuid, last.uuid] }], campaigns: [{ lorebooks: [] }] };
  expect(await core.call(routes.library)).toMatchObject(without);
  await expect(textsOf(core, book)).rejects.toMatchObject(refusal(404, 'in the trash'));

  await core.call(routes.restoreFromTrash, { params: { id: trashId } });
  expect(await core.call(routes.library)).toMatchObject({ worlds: before.worlds, campaigns: before.campaigns });
  expect(await textsOf(core, book)).toEqual(['Ferry']);
});

test('a create that is retried with its requestId happens once', async () => {
  const core = await startCore();
  const twice = async (route, { params, body }) => {
    const input = { params, body: { ...body, requestId: 'same' } };
    const answer = await core.call(route, input);
    expect(await core.call(route, input)).toEqual(answer);
    return answer;
  };
  const book = await twice(routes.createBook, { body: { name: 'Harbour' } });
  await twice(routes.addEntry, { params: book, body: { content: 'Ferry' } });
  await twice(routes.batch, { body: { operations: [{ op: 'copy', book: book.uuid, uids: [1], to: book.uuid }] } });
  await twice(routes.duplicateBook, { params: book });
  const world = await twice(routes.createWorld, { body: { name: 'Saltmere' } });
  await twice(routes.createCampaign, { body: { worldId: world.id, name: 'Low tide' } });
  const library = { books: [{ entryCount: 2 }, { entryCount: 2 }], worlds: [world], campaigns: [{ name: 'Low tide' }] };
  expect(await core.call(routes.library)).toMatchObject(library);
});

test('a setting that is changed in a fetched book takes effect when the whole is sent back', async () => {
  const core = await startCore();
  const body = {
    name: 'Harbour',
    rules: 'sillytavern',
    dormantSettings: { scan_depth: 50, token_budget: 500 },
  } as const;
  const book = await core.call(routes.createBook, { body });
  const changed = { ...book, scan_depth: 9, settings: { ...book.settings, token_budget: 70 } };
  const { settings, dormantSettings } = await (await core.send('PUT', `/lorebooks/${book.uuid}`, changed)).json();
  expect(settings).toMatchObject({ scan_depth: 9, token_budget: 70 });
  expect(dormantSettings).toEqual({});
});

test('the copy of a book with the longest name can be sent back as it came', async () => {
  const core = await startCore();
  const copy = await core.call(routes.duplicateBook, { params: await aBook(core, 'x'.repeat(1000)) });
  expect((await core.call(routes.putBook, { params: copy, body: copy })).name).toMatch(/x \(copy\)$/);
});
