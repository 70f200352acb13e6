import { expect, test, vi } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { LARGE_ANSWERS_BYTES, REQUESTS_KEPT } from '../../../shared/core/routing/answer-log';
import { startCore } from '../../support/core/start-core';
import { aBook, add, answerOf, bookNames, edit, refusal, textsOf } from './builders';
import { aFragmentWorld } from './fragments/fragment-world';

const loggedAnswers = ({ ports }) => ports.database.open().column('SELECT answer FROM Answers');

test('a repeated update does not replace what was written since', async () => {
  const core = await startCore();
  const book = await aBook(core, 'Harbour', ['Ferry']);
  const first = await edit(core, book, 1, { content: 'Barge', requestId: 'a' });
  await edit(core, book, 1, { content: 'Raft' });
  expect(await edit(core, book, 1, { content: 'Barge', requestId: 'a' })).toEqual(first);
  expect(await textsOf(core, book)).toEqual(['Raft']);
});

test('a write whose id cannot be stored is not stored either, also one that reads a file first', async () => {
  const core = await startCore();
  const book = await aBook(core);
  const { bytes: body } = await core.call(routes.exportBook, { params: await aBook(core, 'Reef', ['Wreck']) });
  core.ports.log = () => {};
  core.ports.database.open().exec("CREATE TRIGGER no BEFORE INSERT ON Answers BEGIN SELECT RAISE(ABORT, 'No.'); END");
  const { received } = await core.listen();
  await expect(add(core, book, { content: 'Ferry', requestId: 'a' })).rejects.toMatchObject({ code: 'internal' });
  await expect(core.call(routes.importBook, { query: { requestId: 'a' }, body })).rejects.toMatchObject({
    code: 'internal',
  });
  expect([await textsOf(core, book), await bookNames(core), received]).toEqual([[], ['Harbour', 'Reef'], []]);
});

test('a refusal does not use up its id, and a bad id is refused by name', async () => {
  const core = await startCore();
  const book = await aBook(core);
  const remove = () => core.call(routes.deleteEntry, { params: { ...book, uid: 1 }, query: { requestId: 'a' } });
  await expect(remove()).rejects.toMatchObject(refusal(404));
  await add(core, book, { content: 'Ferry' });
  expect(await remove()).toMatchObject({ content: 'Ferry' });
  expect(await answerOf(core.send('POST', '/worlds', { name: 'A', requestId: {} }))).toMatchObject(
    refusal(400, 'requestId'),
  );
});

test('a repeat that arrives while the first is under way waits for it, and asks no model again', async () => {
  const core = await startCore();
  const book = await aBook(core);
  const { received } = await core.listen();
  const offers = () => received.filter(({ name }) => name === 'story.jobOffered');
  const generate = () => core.call(routes.generateEntry, { params: book, body: { prompt: 'Odrun', requestId: 'a' } });
  const both = Promise.all([generate(), generate()]);
  const params = await vi.waitUntil(() => offers()[0]?.data, 20_000);
  await core.call(routes.claimJob, { params });
  const draft = { title: 'Odrun', content: 'He rows.', keywords: ['Odrun', 'a', 'b', 'c', 'd', 'e'] };
  await core.call(routes.finishJob, { params, body: { draft } });
  const [first, second] = await both;
  expect([second, offers().length, await textsOf(core, book)]).toEqual([first, 1, ['He rows.']]);
});

test('the log holds no deciphered text, and a repeat gives none that was sealed again', async () => {
  const world = await aFragmentWorld();
  const { call, worldId, campaignId } = world;
  const fragment = await world.note(['Oswin Thrale sank the Marigold.'], { requestId: 'a' });
  await world.turn(fragment, { requestId: 'a' });
  const ask = () =>
    call(routes.askLorekeeper, { body: { worldId, campaignId, question: 'Who is Oswin?', requestId: 'a' } });
  const { exchange, prompt } = await ask();
  const answer = () =>
    call(routes.answerExchange, { params: exchange, body: { answer: 'He sank the Marigold [1].', requestId: 'a' } });
  expect(JSON.stringify([prompt, await answer()])).toContain('Marigold');
  await world.search('Oswin', { requestId: 'a' });
  await world.map({ requestId: 'a' });
  expect(loggedAnswers(world).join()).not.toContain('Marigold');

  await world.reseal(fragment);
  for (const repeat of [ask, answer]) await expect(repeat()).rejects.toMatchObject(refusal(409, 'sealed again'));
});

test('the log stays small, and a request whose answer it dropped still runs once', async () => {
  const core = await startCore();
  const book = await aBook(core);
  const addLarge = (requestId) => add(core, book, { content: 'x'.repeat(LARGE_ANSWERS_BYTES / 3), requestId });
  for (const requestId of ['a', 'b', 'c', 'd']) await addLarge(requestId);
  await core.call(routes.putBook, { params: book, body: { requestId: 'whole book' } });
  expect(loggedAnswers(core).join('').length).toBeLessThan(LARGE_ANSWERS_BYTES);
  await expect(addLarge('a')).rejects.toMatchObject({ status: 409, code: 'already-stored' });
  expect(await addLarge('d')).toMatchObject({ uid: 4 });
  expect(await textsOf(core, book)).toHaveLength(4);

  for (let requestId = 0; requestId < REQUESTS_KEPT; requestId++) {
    await core.call(routes.updateBook, { params: book, body: { requestId } });
  }
  expect(loggedAnswers(core)).toHaveLength(REQUESTS_KEPT);
});
