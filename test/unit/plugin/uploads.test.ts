import fs from 'node:fs';
import path from 'node:path';
import { strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { LIMITS } from '../../../shared/errors/limits';
import { packFileWithText } from '../../../shared/fragments/file-with-text';
import { startPlugin } from '../../support/plugin';
import { aFragmentWorld, asPassages, numbered } from '../core/fragments/fragment-world';
import { PNG } from '../fragments/extract/documents';

const filesIn = ({ folder }) =>
  fs.existsSync(path.join(folder, 'files')) ? fs.readdirSync(path.join(folder, 'files')) : [];
const uploadWithText = ({ call, world }, body) =>
  call(routes.uploadFragmentWithText, { ...world, query: { filename: 'map.txt' }, body });

test('an upload arrives sealed, titled after its file, with its number of turns', async () => {
  const library = await aFragmentWorld(await startPlugin());
  const response = await library.send(
    'POST',
    `/worlds/${library.worldId}/fragments?filename=Old%20Letter.v2.md`,
    strToU8(asPassages(numbered(7))),
  );
  expect(response.status).toBe(201);
  expect(await response.json()).toMatchObject({
    title: 'Old Letter.v2',
    kind: 'document',
    totalChunks: 7,
    revealedChunks: 0,
    percent: 0,
    certainty: 'sealed',
    turnsLeft: 3,
  });
});

test('untitled notes are numbered, and a repeated request makes no second one', async () => {
  const { note, call, world } = await aFragmentWorld(await startPlugin());
  for (const requestId of ['a', 'a', 'b']) await note(['Ink.'], { requestId });
  expect((await call(routes.listFragments, world)).map(({ title }) => title)).toEqual(['Note 1', 'Note 2']);
});

test('an image comes with its description, and is served only to a campaign that has all of it', async () => {
  const library = await aFragmentWorld(await startPlugin());
  const fragment = await uploadWithText(library, packFileWithText({ text: asPassages(numbered(4)), original: PNG }));
  const download = (campaignId) => library.call(routes.downloadOriginal, { params: fragment, query: { campaignId } });
  expect(fragment.kind).toBe('image');
  await library.turn(fragment);
  await expect(download(library.campaignId)).rejects.toMatchObject({ code: 'sealed' });
  await library.turn(fragment);
  expect(await download(library.campaignId)).toMatchObject({ contentType: 'image/png', bytes: PNG });
  await expect(download(undefined)).rejects.toMatchObject({ code: 'sealed' });
});

test('a web page with a path for a name is served back as a plain download', async () => {
  const { upload, open, send, campaignId } = await aFragmentWorld(await startPlugin());
  const { id, title } = await open(await upload(strToU8('<html><p>Hi<script>x</script>'), '..\\../a"\r\nb.html'));
  const { headers } = await send('GET', `/fragments/${id}/original?campaignId=${campaignId}`);
  expect(title).toBe('a"b');
  expect(headers.get('content-type')).toBe('application/octet-stream');
  expect(headers.get('content-disposition')).toMatch(/^attachment; filename="a b.html"/);
});

test('a refused upload names its cause and leaves nothing behind', async () => {
  const library = await aFragmentWorld(await startPlugin());
  const { upload, call, world } = library;
  await expect(call(routes.createNote, { ...world, body: { text: ' \n\u200b' } })).rejects.toThrow(
    'The note is empty.',
  );
  await expect(upload(strToU8('<html><img src=a>'))).rejects.toMatchObject({ code: 'empty' });
  await expect(upload(new Uint8Array(LIMITS.fileBytes + 1))).rejects.toThrow(/limit of 64 MB/);
  await expect(uploadWithText(library, packFileWithText({ text: '', original: PNG }))).rejects.toMatchObject({
    code: 'empty',
  });
  await expect(
    uploadWithText(library, packFileWithText({ text: 'A map.', original: PNG }).slice(0, 8)),
  ).rejects.toThrow(/cut off/);
  expect(await call(routes.listFragments, world)).toEqual([]);
  expect(filesIn(library)).toEqual([]);
});

test('a fragment can be renamed and tied to an entry, and the tie lapses with the entry', async () => {
  const { call, note, world } = await aFragmentWorld(await startPlugin());
  const params = await note(['Ink.']);
  const { uuid } = await call(routes.createBook, { body: { name: 'Places' } });
  const { uid } = await call(routes.addEntry, { params: { uuid }, body: { content: 'The mill.' } });
  const change = (body) => call(routes.updateFragment, { params, body });
  await expect(change({ title: 'Lost', entry: { bookUuid: uuid, uid: 99 } })).rejects.toThrow(/no entry 99/);
  expect(await change({ entry: { bookUuid: uuid, uid } })).toMatchObject({ title: 'Note 1', entry: { uid } });
  expect(await change({ title: 'Deed' })).toMatchObject({ title: 'Deed', entry: { uid } });
  await call(routes.deleteEntry, { params: { uuid, uid } });
  expect(await call(routes.listFragments, world)).toMatchObject([{ entry: null }]);
});

test('deleting a fragment, a campaign and then the world for good takes their files and text along', async () => {
  const library = await aFragmentWorld(await startPlugin());
  const { call, upload, open, search, ask, campaignId } = library;
  const first = await open(await upload(strToU8('The heron waits.')));
  await open(await upload(strToU8('The heron flies.')));
  await ask('Where is the heron?');
  await call(routes.deleteFragment, { params: first });
  expect(await search('heron')).toMatchObject([{ text: 'The heron flies.' }]);
  expect(await call(routes.getConversation, library.world)).toEqual([]);
  await call(routes.deleteCampaign, { params: { id: campaignId } });
  expect(filesIn(library)).toHaveLength(2);
  await call(routes.emptyTrash);
  expect(filesIn(library)).toHaveLength(1);
  await call(routes.deleteWorld, library.world);
  await call(routes.emptyTrash);
  expect(filesIn(library)).toEqual([]);
});

test('a backup carries text, progress, search and files to an empty install', async () => {
  const { call, upload, open, worldId, campaignId } = await aFragmentWorld(await startPlugin());
  const params = await open(await upload(strToU8('The heron waits.')));
  const fresh = await startPlugin();
  await fresh.call(routes.restoreBackup, { body: (await call(routes.downloadBackup)).bytes });
  const { bytes } = await fresh.call(routes.downloadOriginal, { params, query: { campaignId } });
  expect(bytes).toEqual(strToU8('The heron waits.'));
  expect(
    (await fresh.call(routes.searchLore, { body: { worldId, campaignId, query: 'herons' } })).results,
  ).toHaveLength(1);
});

test("one account cannot reach another's fragment", async () => {
  const { as, openNote } = await aFragmentWorld(await startPlugin());
  await expect(as('guest').call(routes.getFragment, { params: await openNote(['Ink.']) })).rejects.toThrow(
    /no fragment/,
  );
});
