import { expect, test } from 'vitest';
import { routes } from '../../../shared/contract/routes';
import { startPlugin } from '../../support/plugin';
import { aGeneratedEntry, anAmendment, aSource, MARA, VEX } from './builders';

async function aCampaign() {
  const plugin = await startPlugin();
  const { call } = plugin;
  const { uid: _uid, ...mara } = MARA;
  const { uuid } = await call(routes.createBook, { body: { name: 'Canon', entries: [mara] } });
  const world = await call(routes.createWorld, { body: { name: 'Isles' } });
  const params = { id: (await call(routes.createCampaign, { body: { worldId: world.id, name: 'Tide' } })).id };
  const chat = (route) => (chatId, body) =>
    call(route, { params: { ...params, chatId }, body: { name: chatId, messageCount: 3, anchors: [], ...body } });
  return {
    ...plugin,
    uuid,
    params,
    death: anAmendment('death', 'Mara drowned.', { target: { book: uuid, uid: 1 } }),
    add: (proposals, apply = true) => call(routes.addChanges, { params, body: { proposals, apply } }),
    decide: (decision, ...changes) =>
      call(routes.decideChanges, { body: { ids: changes.map(({ id }) => id), decision } }),
    promote: (changes, to?) => call(routes.promoteChanges, { body: { ids: changes.map(({ id }) => id), to } }),
    entries: (book = uuid) => call(routes.listEntries, { params: { uuid: book } }),
    enter: chat(routes.registerChat),
    play: chat(routes.putChatState),
    continueFrom: (chatId, from) => call(routes.continueChat, { params: { ...params, chatId }, body: { from } }),
  };
}

const NEWCOMER = { kind: 'new', draft: aGeneratedEntry(), source: aSource('birth') };

test("a new entry enters the campaign's own book once it is accepted, and only once", async () => {
  const { call, params, add, decide, entries } = await aCampaign();
  const [waiting] = await add([NEWCOMER], false);
  expect((await call(routes.getCampaign, { params })).lorebooks).toEqual([]);
  await decide('accept', waiting);
  const [{ target }] = await decide('accept', waiting);
  expect((await call(routes.getCampaign, { params })).lorebooks).toEqual([target.book]);
  expect(await entries(target.book)).toMatchObject([{ title_memo: 'Vex', key: VEX.keywords }]);
});

test("an entry that is undone and accepted again comes back with the author's edit", async () => {
  const { call, add, decide, entries } = await aCampaign();
  const [change] = await add([NEWCOMER]);
  const { book, uid } = change.target;
  await call(routes.updateEntry, { params: { uuid: book, uid }, body: { content: 'Edited.' } });
  await decide('undo', change);
  expect(await entries(book)).toEqual([]);
  await decide('accept', change);
  expect(await entries(book)).toMatchObject([{ uid, content: 'Edited.' }]);
});

test('an override leaves canon alone until it is promoted, and the promotion can be undone', async () => {
  const { add, decide, promote, entries, death } = await aCampaign();
  const changes = await add([death, { ...death, amendment: { ...death.amendment, addition: 'She is missed.' } }]);
  expect(await entries()).toMatchObject([{ content: MARA.content }]);
  await promote(changes);
  expect(await entries()).toMatchObject([{ content: `${MARA.content}\nMara drowned.\nShe is missed.` }]);
  expect(await decide('undo', ...changes)).toMatchObject([{ status: 'applied' }, { status: 'applied' }]);
  expect(await entries()).toMatchObject([{ content: MARA.content }]);
});

test("undoing a promotion never overwrites the author's later edit", async () => {
  const { call, uuid, add, decide, promote, entries, death } = await aCampaign();
  const [change] = await promote(await add([death]));
  await call(routes.updateEntry, { params: { uuid, uid: 1 }, body: { content: 'Mine.' } });
  await expect(decide('undo', change)).rejects.toThrow('"Mara Voss" has changed since');
  expect(await entries()).toMatchObject([{ content: 'Mine.' }]);
});

test("a promoted entry moves to the world's book, and its other changes follow it there and back", async () => {
  const { call, uuid, params, add, decide, promote, entries } = await aCampaign();
  const [born] = await add([NEWCOMER]);
  await add([anAmendment('elsewhere', 'Vex fled.', { target: born.target })]);
  const targets = async () => (await call(routes.getStory, { params })).changes.map(({ target }) => target);

  await promote([born], uuid);
  expect(await targets()).toEqual(Array(2).fill({ book: uuid, uid: 2 }));
  expect(await entries(born.target.book)).toEqual([]);
  await decide('undo', born);
  expect(await targets()).toEqual([born.target, born.target]);
  expect(await entries()).toHaveLength(1);
});

test('a batch with one bad draft stores nothing', async () => {
  const { call, params, add } = await aCampaign();
  await expect(add([NEWCOMER, { ...NEWCOMER, draft: aGeneratedEntry({ keywords: ['one'] }) }])).rejects.toThrow(
    'keywords',
  );
  expect((await call(routes.getStory, { params })).changes).toEqual([]);
});

test('a new chat continues from the end of the one played last, as it was then', async () => {
  const { enter, play } = await aCampaign();
  await play('one', { anchors: ['a', 'b'] });
  await enter('only opened', {});
  await play('two', { anchors: ['c'] });
  expect(await enter('three', {})).toMatchObject({ continuesFrom: { id: 'two' }, inherited: ['a', 'b', 'c'] });

  await play('two', { name: 'renamed', anchors: [] });
  expect(await enter('three', {})).toMatchObject({ continuesFrom: { name: 'renamed' }, inherited: ['a', 'b', 'c'] });
});

test("a branch inherits what came before its parent, and none of the parent's later messages", async () => {
  const { enter, play } = await aCampaign();
  await play('one', { anchors: ['a'] });
  await play('two', { anchors: ['b', 'c'] });
  expect((await enter('by id', { branchOf: { id: 'two', name: 'old name' } })).inherited).toEqual(['a']);
  expect((await enter('by name', { branchOf: { name: 'two' } })).inherited).toEqual(['a']);
});

test('a chat can start afresh or continue from another, and never inherits from itself', async () => {
  const { play, continueFrom } = await aCampaign();
  await play('one', { anchors: ['a'] });
  await play('two', { anchors: ['b'] });
  expect((await continueFrom('one', 'two')).inherited).toEqual(['b']);
  expect(await continueFrom('two', null)).toMatchObject({ continuesFrom: null, inherited: [] });
  await expect(continueFrom('one', 'one')).rejects.toThrow('itself');
});

test('deleting a campaign for good takes its whole story with it, and another account never saw it', async () => {
  const { call, as, params, add, promote, play, death } = await aCampaign();
  const [change] = await promote(await add([death]));
  for (const chat of ['one', 'two', 'three']) await play(chat, { anchors: [chat] });
  await expect(as('other').call(routes.getStory, { params })).rejects.toThrow('no campaign');
  await call(routes.deleteCampaign, { params });
  await call(routes.emptyTrash);
  await expect(call(routes.decideChanges, { body: { ids: [change.id], decision: 'undo' } })).rejects.toThrow(
    'no change',
  );
});

const PROMPT = { prompt: '/generate_lorebook type:npc name:Villain focus:Evil plans' };

async function anOffer(init = {}) {
  const campaign = await aCampaign();
  const { received } = await campaign.listen();
  const answer = campaign.send('POST', `/lorebooks/${campaign.uuid}/generate-entry`, PROMPT, init);
  await expect.poll(() => received.length).toBe(1);
  return { ...campaign, answer, job: { params: received[0].data } };
}

test('generate-entry answers 503 where no tab is open, and 400 to an empty prompt', async () => {
  const { send, uuid } = await aCampaign();
  const refused = await send('POST', `/lorebooks/${uuid}/generate-entry`, PROMPT);
  expect(refused.status).toBe(503);
  expect((await refused.json()).error.message).toContain('No SillyTavern tab is open');
  expect((await send('POST', `/lorebooks/${uuid}/generate-entry`, { prompt: ' ' })).status).toBe(400);
});

test("generate-entry goes to exactly one of the account's able tabs, and answers with the stored entry", async () => {
  const { call, as, answer, job, entries } = await anOffer();
  expect(await as('other').call(routes.claimJob, job)).toEqual({ job: null });
  expect(await call(routes.claimJob, { ...job, body: { obstacle: 'No model.' } })).toEqual({ job: null });
  const claims = await Promise.all([1, 2, 3].map(() => call(routes.claimJob, job)));
  expect(claims.flatMap((claim) => claim.job ?? [])).toMatchObject([{ request: { name: 'Villain' } }]);

  await call(routes.finishJob, { ...job, body: { draft: aGeneratedEntry() } });
  expect((await answer).status).toBe(201);
  expect((await entries()).at(-1)).toEqual(await (await answer).json());
});

test('generate-entry requests are offered one at a time, and all are stored', async () => {
  const { call, send, listen, uuid, entries } = await aCampaign();
  const { received } = await listen();
  const offers = () => received.filter(({ name }) => name === 'story.jobOffered');
  const answers = Array.from({ length: 16 }, () => send('POST', `/lorebooks/${uuid}/generate-entry`, PROMPT));
  for (let done = 0; done < 16; done++) {
    await expect.poll(() => offers().length, { interval: 5 }).toBe(done + 1);
    const job = { params: offers()[done].data };
    await call(routes.claimJob, job);
    await call(routes.finishJob, { ...job, body: { draft: aGeneratedEntry({ title: `Villain ${done}` }) } });
  }
  expect((await Promise.all(answers)).map(({ status }) => status)).toEqual(Array(16).fill(201));
  expect(await entries()).toHaveLength(17);
});

test('generate-entry is refused as soon as its tab closes', async () => {
  const { call, send, answer, job, entries } = await anOffer();
  await call(routes.claimJob, job);
  const attending = send('POST', `/story/jobs/${job.params.jobId}/attend`, {}, { signal: AbortSignal.timeout(500) });
  await expect(attending).rejects.toThrow();
  expect((await (await answer).json()).error.message).toContain('closed or stopped answering');
  expect(await entries()).toHaveLength(1);
});

test('when the caller of generate-entry gives up, its tab is told and nothing is stored', async () => {
  const caller = new AbortController();
  const { call, answer, job, entries } = await anOffer({ signal: caller.signal });
  await call(routes.claimJob, job);
  caller.abort();
  await expect(answer).rejects.toThrow();
  await call(routes.holdJob, job);
  await call(routes.finishJob, { ...job, body: { draft: aGeneratedEntry() } });
  expect(await entries()).toHaveLength(1);
});

test.each([
  ['book', { book: 'no-such-book' }],
  ['entry', { uid: 99 }],
])('an amendment of an unknown %s is refused, and the rest of its batch with it', async (_, astray) => {
  const { call, params, add, death } = await aCampaign();
  const batch = add([death, { ...death, target: { ...death.target, ...astray } }]);
  await expect(batch).rejects.toThrow(String(Object.values(astray)[0]));
  expect((await call(routes.getStory, { params })).changes).toEqual([]);
});

test('no change is applied to a locked entry, accepted, rewritten or promoted, until it is unlocked', async () => {
  const { call, uuid, add, decide, promote, entries, death } = await aCampaign();
  const lock = (locked) => call(routes.updateEntry, { params: { uuid, uid: 1 }, body: { locked } });
  const refused = { status: 409, code: 'locked-entry' };
  const [earlier] = await add([death]);
  await lock(true);

  const [waiting, newcomer] = await add([death, NEWCOMER]);
  expect([waiting.status, newcomer.status]).toEqual(['proposed', 'applied']);
  await expect(decide('accept', waiting)).rejects.toMatchObject(refused);
  await expect(call(routes.editChange, { params: earlier, body: death })).rejects.toMatchObject(refused);
  await expect(promote([earlier])).rejects.toMatchObject(refused);
  expect(await entries()).toMatchObject([{ content: MARA.content }]);

  await lock(false);
  expect(await decide('accept', waiting)).toMatchObject([{ status: 'applied' }]);
});
