import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { packFields } from '../../../shared/core/books/entry-rows';
import { VERSIONS_KEPT } from '../../../shared/core/books/history';
import { newEntry } from '../../../shared/lore/entry';
import { BURST_MS } from '../../../shared/lore/versions';
import { startCore } from '../../support/core/start-core';
import { aBook, add, edit, entriesOf, refusal, remove, textsOf } from './builders';

async function withBook(...texts) {
  const core = await startCore();
  return { core, book: await aBook(core, 'Harbour', texts) };
}

test('an entry needs only its text, and an update changes only what it names', async () => {
  const { core, book } = await withBook();
  const added = await add(core, book, { content: 'Ferry', sticky: 3, insertion_position: '@D:3 system' });
  expect(added).toMatchObject({ uid: 1, key: [], enabled: true, groupWeight: 50, sticky: 3 });
  const changed = await edit(core, book, 1, { key: ['boat'] });
  expect(changed).toEqual({ ...added, key: ['boat'], revision: added.revision + 1, updatedAt: expect.any(String) });
});

test('the defaults that stored entries leave out stay as released, or else need a migration', () => {
  const released = {
    ...{ key: [], optional_filter: [], title_memo: '', content: '', enabled: true, constant: false, vectorized: false },
    ...{ selective: false, selectiveLogic: 0, insertion_order: 100, insertion_position: 'Before Char Defs' },
    ...{ outletName: '', preventRecursion: false, excludeRecursion: false, delayUntilRecursion: 0, probability: 100 },
    ...{ useProbability: false, depth: null, caseSensitive: null, matchWholeWords: null, group: '', groupWeight: 50 },
    ...{ groupOverride: false, useGroupScoring: null, automationId: '', sticky: 0, cooldown: 0, delay: 0 },
    ...{ ignoreBudget: false, triggers: [], additional_matching_sources: [], extensions: {}, foreign: {} },
    characterFilter: { names: [], tags: [], isExclude: false },
  };
  expect(packFields(newEntry(4, released))).toBe('{"displayIndex":4}');
});

test('a uid is never given out again, even once the trash is empty', async () => {
  const { core, book } = await withBook('Ferry', 'Tolls');
  await remove(core, book, 2);
  await core.call(routes.emptyTrash);
  expect((await add(core, book, { content: 'Tides', uid: 2 })).uid).toBe(3);
});

describe('two devices on one entry', () => {
  test('the second write is refused with the entry as it now is', async () => {
    const { core, book } = await withBook('Ferry');
    const baseRevision = book.entries[0].revision;
    const current = await edit(core, book, 1, { content: 'From the phone', baseRevision });
    const second = edit(core, book, 1, { content: 'From the desk', baseRevision });
    await expect(second).rejects.toMatchObject({
      status: 409,
      code: 'stale-entry',
      details: { book: book.uuid, current },
    });
    expect(await textsOf(core, book)).toEqual(['From the phone']);
  });

  test('a save that is sent twice is no conflict, nor is an edit to another entry', async () => {
    const { core, book } = await withBook('Ferry', 'Tolls');
    const body = { content: 'Barge', baseRevision: book.entries[0].revision };
    await edit(core, book, 2, { content: 'No tolls' });
    const saved = await edit(core, book, 1, body);
    expect(await edit(core, book, 1, body)).toEqual(saved);
  });
});

describe('history', () => {
  const historyOf = (core, { uuid }) => core.call(routes.entryHistory, { params: { uuid, uid: 1 } });
  const versionsOf = async (core, book) => (await historyOf(core, book)).map(({ entry }) => entry.content);

  test('a burst of saves leaves the one version that stood before it', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => vi.useRealTimers());
    const { core, book } = await withBook('F');
    for (const content of ['Fe', 'Fer', 'Ferry']) await edit(core, book, 1, { content });
    vi.setSystemTime(Date.now() + BURST_MS);
    await edit(core, book, 1, { content: 'Ferryman' });
    expect(await versionsOf(core, book)).toEqual(['Ferry', 'F']);
  });

  test('a paragraph that is typed and deleted within one burst is kept', async () => {
    const { core, book } = await withBook('Ferry.');
    const long = `Ferry. ${'It leaves at dawn. '.repeat(10)}`;
    for (const content of [long, 'Ferry. ']) await edit(core, book, 1, { content });
    expect(await versionsOf(core, book)).toEqual([long, 'Ferry.']);
  });

  test('restoring a version keeps the one that it replaces', async () => {
    const { core, book } = await withBook('Ferry');
    await edit(core, book, 1, { content: 'Barge', key: ['barge'] });
    const [{ id }] = await historyOf(core, book);
    const restored = await core.call(routes.restoreVersion, { params: { uuid: book.uuid, uid: 1, id } });
    expect(restored).toMatchObject({ content: 'Ferry', key: [] });
    expect(await versionsOf(core, book)).toEqual(['Barge', 'Ferry']);
  });

  test('only the latest versions are kept', async () => {
    const { core, book } = await withBook('0');
    for (let n = 1; n <= VERSIONS_KEPT + 2; n++) await edit(core, book, 1, { content: `${n}`, keepVersion: true });
    const versions = await versionsOf(core, book);
    expect([versions.length, versions.at(-1)]).toEqual([VERSIONS_KEPT, '2']);
  });
});

describe('the trash', () => {
  const listed = async (core) => (await core.call(routes.listTrash)).items.map(({ kind, title }) => `${kind} ${title}`);

  test('gives an entry back with its uid and its place', async () => {
    const { core, book } = await withBook('Ferry', 'Tolls', 'Tides');
    const { trashId } = await remove(core, book, 2);
    expect((await core.call(routes.listTrash)).items).toMatchObject([
      { id: trashId, bookName: 'Harbour', excerpt: 'Tolls' },
    ]);
    await core.call(routes.restoreFromTrash, { params: { id: trashId } });
    expect(await entriesOf(core, book)).toMatchObject(book.entries.map(({ uid, content }) => ({ uid, content })));
    expect(await listed(core)).toEqual([]);
  });

  test("shows a deleted book in place of that book's deleted entries, and can be rid of both", async () => {
    const { core, book } = await withBook('Ferry');
    const entry = await remove(core, book, 1);
    const { trashId } = await core.call(routes.deleteBook, { params: book });
    expect(await listed(core)).toEqual(['book Harbour']);
    const restoring = () => core.call(routes.restoreFromTrash, { params: { id: entry.trashId } });
    await expect(restoring()).rejects.toMatchObject(refusal(404, '"Harbour" is in the trash'));
    await core.call(routes.removeFromTrash, { params: { id: trashId } });
    await expect(restoring()).rejects.toMatchObject(refusal(404, 'no item'));
  });
});

describe('search', () => {
  const search = (core, query, limit) => core.call(routes.searchEntries, { query: { query, limit } });
  const found = async (core, query) =>
    (await search(core, query)).results.map(({ bookName, uid }) => `${bookName} ${uid}`);

  test('finds every word in titles, keys and text of all books, in any letter case', async () => {
    const { core, book } = await withBook('The ÉCLUSE is "shut" 100%', 'Tolls');
    await edit(core, book, 2, { key: ['écluse'] });
    await aBook(core, 'Atlas', ['An écluse']);
    await core.call(routes.deleteBook, { params: await aBook(core, 'Gone', ['écluse']) });
    expect(await found(core, 'écluse')).toEqual(['Atlas 1', 'Harbour 1', 'Harbour 2']);
    expect(await found(core, 'tolls Écluse')).toEqual(['Harbour 2']);
    expect(await found(core, '"shut" %')).toEqual(['Harbour 1']);
    expect([await found(core, 'content'), await found(core, ' ')]).toEqual([[], []]);
  });

  test('finds a word whose stored letters only fold to ASCII, or that has no ASCII at all', async () => {
    const { core } = await withBook('5 \u212aELVIN', 'ALİ', 'ПАРОМ', 'Cafe\u0301', 'ΟΔΟΣ');
    const queries = ['kelvin', 'ali', 'паром', 'café', 'οδος'];
    for (const [at, query] of queries.entries()) expect(await found(core, query)).toEqual([`Harbour ${at + 1}`]);
  });

  test('reaches the end of a long book, and says when there is more', async () => {
    const { core } = await withBook(...Array(4100).fill('Ferry'), `${'Far '.repeat(100)}lighthouse`);
    expect((await search(core, 'lighthouse')).results).toMatchObject([
      { uid: 4101, excerpt: expect.stringMatching(/^….*lighthouse$/) },
    ]);
    expect(await search(core, 'ferry', 2)).toMatchObject({ results: [{ uid: 1 }, { uid: 2 }], more: true });
  });
});

test('an entry with a very long run of combining marks is normalized in short pieces, which keeps a search quick', async () => {
  const core = await startCore();
  const normalize = vi.spyOn(String.prototype, 'normalize');
  onTestFinished(() => normalize.mockRestore());
  await aBook(core, 'Harbour', [`a${'\u0301\u0323'.repeat(60_000)} ferry`]);
  expect((await core.call(routes.searchEntries, { query: { query: 'ferry' } })).results).toHaveLength(1);
  expect(normalize).toHaveBeenCalled();
  expect(normalize.mock.contexts.some((text) => /\p{M}{100}/u.test(text))).toBe(false);
});
