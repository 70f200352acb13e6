import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { routes } from '../../../../shared/contract/routes';
import { up as hideComments } from '../../../../shared/core/db/migrations/014-hidden-comments';
import { aPdfOfPages, PICTURE } from '../../fragments/extract/documents';
import { aFragmentWorld, numbered } from './fragment-world';

/** Western to a guess, and meant as Windows-1250. */
const AMBIGUOUS = Buffer.from('The caf\xe9 at P\xe8\xe8ina.\n---\nIt is shut.', 'latin1');

async function aWorld() {
  const world = await aFragmentWorld();
  const { call, campaignId } = world;
  return {
    ...world,
    reread: ({ id }, choices) => call(routes.rereadFragment, { params: { id }, body: { campaignId, ...choices } }),
    read: ({ id }) => call(routes.getFragment, { params: { id }, query: { campaignId } }),
  };
}

test('a guessed encoding is named, and another can be chosen without losing progress', async () => {
  const { upload, turn, reread, read, search } = await aWorld();
  const letter = await upload(AMBIGUOUS);
  expect(letter.warnings).toEqual([expect.stringMatching(/guessed: windows-1252/)]);
  await turn(letter, { chunksToReveal: 1 });
  await reread(letter, { encoding: 'koi8-r' });
  expect(await reread(letter, { encoding: 'cp1250' })).toMatchObject({ warnings: [] });
  expect(await read(letter)).toMatchObject({
    text: 'The café at Pččina.',
    original: { encoding: { name: 'windows-1250', guessed: false } },
  });
  expect(await search('Pččina')).toHaveLength(1);
  await expect(reread(letter, { encoding: 'runes' })).rejects.toThrow(/^encoding:/);
});

test('an upload can state its encoding, and a clean file has no warning', async () => {
  const { call, world, upload, turn, reread } = await aWorld();
  const letter = await call(routes.uploadFragment, { ...world, query: { encoding: 'windows-1250' }, body: AMBIGUOUS });
  expect((await turn(letter)).revealed[0].text).toBe('The café at Pččina.');
  const clean = await upload(Buffer.from('The café is shut.'));
  expect([letter.warnings, clean.warnings]).toEqual([[], []]);
  await expect(reread(clean, {})).rejects.toMatchObject({ code: 'conflict' });
});

test("a picture page is reported, and each caption is sealed in its page's place and stays", async () => {
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(path.resolve('node_modules/sillytavern'));
  onTestFinished(() => cwd.mockRestore());
  const { upload, reread, turn } = await aWorld();
  const log = await upload(aPdfOfPages([['It rained.'], PICTURE, ['It froze.'], PICTURE]), 'log.pdf');
  expect(log.warnings).toEqual(['Pages 2, 4 have no text and were left out.']);
  await reread(log, { captions: [{ page: 2, text: 'A chart of shoals.' }] });
  const answer = await reread(log, { captions: [{ page: 4, text: 'A wreck.' }] });
  expect(answer.warnings).toEqual([]);
  expect(JSON.stringify(answer)).not.toContain('shoals');
  expect((await turn(log)).revealed[0].text).toBe('It rained.\n\nA chart of shoals.\n\nIt froze.\n\nA wreck.');
});

test('an upload says that a comment which is never closed took the rest of its text', async () => {
  const { upload } = await aWorld();
  const log = await upload(Buffer.from('It rained.\n\n<!-- Ask Odo\n\nIt froze.'), 'log.md');
  expect(log.warnings).toEqual([expect.stringMatching(/never closed/)]);
});

test('the warning about an unclosed comment goes when another encoding finds none', async () => {
  const { upload, reread } = await aWorld();
  const log = await upload(Buffer.from('The caf\xe9 is shut.\n\n<!-- Ask Odo.', 'latin1'));
  expect(log.warnings).toContainEqual(expect.stringMatching(/never closed/));
  expect(await reread(log, { encoding: 'utf-16le' })).toMatchObject({ warnings: [] });
});

test('comments and addresses that an earlier release stored are neither shown nor found, and progress stays', async () => {
  const { note, turn, read, search, ports } = await aWorld();
  const old = ['See [the weir](https://a.example). <!-- Quorrin', 'drowned Odo', 'at night --> It holds.', 'Sealed.'];
  const log = await note(numbered(old.length));
  await turn(log);
  const db = ports.database.open();
  const firstId = db.number('SELECT min(id) FROM FragmentChunks');
  for (const [index, text] of old.entries())
    db.run('UPDATE FragmentChunks SET text = ? WHERE id = ?', text, firstId + index);
  db.run('DELETE FROM ChunkSearch WHERE rowid = ?', firstId);
  db.run("INSERT INTO ChunkSearch (rowid, terms) VALUES (?, 'weir quorrin')", firstId);
  hideComments(db);
  expect((await read(log)).revealed.map(({ text }) => text)).toEqual(['See the weir.', '', 'It holds.']);
  expect([(await search('Quorrin')).length, (await search('weir')).length]).toEqual([0, 1]);
  expect(db.column('SELECT text FROM FragmentChunks').join()).toContain('drowned Odo');
  expect((await turn(log)).revealed).toEqual([{ index: 3, text: 'Sealed.' }]);
});
