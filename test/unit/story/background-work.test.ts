import { expect, test, vi } from 'vitest';
import { findChangesNow } from '../../../client-extension/features/story/changes/find-changes';
import { draftEntry, generateFromCommand } from '../../../client-extension/features/story/generate/generate';
import { runningModelJobs } from '../../../client-extension/features/story/model-jobs';
import { recapScene } from '../../../client-extension/features/story/scenes/recaps';
import { endScene } from '../../../client-extension/features/story/scenes/scene-breaks';
import { storySettings } from '../../../client-extension/features/story/settings';
import { askModel } from '../../../client-extension/host/models/ask-model';
import { routes } from '../../../shared/contract/routes';
import { VEX } from './builders';
import { aCampaignChat } from './campaign-chat';

vi.mock('../../../client-extension/host/models/ask-model', () => import('../../support/fake-ask-model'));

test('two searches that overlap and find one newcomer make one entry', async () => {
  const { tracker, reply, asked, stored } = await aCampaignChat({ skipReview: true });
  await reply('a');
  const first = findChangesNow(tracker);
  const early = await asked(1);
  await reply('b');
  const second = findChangesNow(tracker);
  const late = await asked(2);
  early.answer([VEX]);
  late.answer([{ ...VEX, content: 'Vex flees.' }]);
  await Promise.all([first, second]);
  expect((await stored()).changes).toMatchObject([{ kind: 'new' }, { amendment: { addition: 'Vex flees.' } }]);
});

/** The later of two overlapping searches has ended, and the earlier still waits for its answer. */
async function anOvertakenSearch() {
  const played = await aCampaignChat();
  const { tracker, reply, asked } = played;
  await reply('a');
  const first = findChangesNow(tracker);
  const early = await asked(1);
  await reply('b');
  const second = findChangesNow(tracker);
  (await asked(2)).answer([VEX]);
  await second;
  return { ...played, first, early };
}

test('the messages of a search that fails are read again, though a later search has succeeded', async () => {
  const { tracker, asked, stored, first } = await anOvertakenSearch();
  runningModelJobs.value[0].cancel();
  await expect(first).rejects.toThrow('cancelled');
  expect(await stored()).toMatchObject({ changes: [{ kind: 'new' }], readings: [{ anchor: 'b' }] });

  const again = findChangesNow(tracker);
  const { prompt, answer } = await asked(3);
  answer([VEX]);
  await again;
  expect(prompt).toContain('Reply a');
  expect(prompt).not.toContain('Reply b');
  expect(await stored()).toMatchObject({ changes: [{ kind: 'new' }], readings: [{ anchor: 'b' }, { anchor: 'a' }] });
});

test('the messages of two searches count as read once the slower has succeeded', async () => {
  const { stored, early } = await anOvertakenSearch();
  early.answer([]);
  await expect.poll(stored).toMatchObject({ readings: [{ anchor: 'b' }, { anchor: 'a' }] });
});

test('a recap reaches its scene though the chat was left as the scene ended', async () => {
  const { tracker, reply, asked, stored, leave } = await aCampaignChat();
  await reply('a');
  const ending = endScene(tracker, {});
  await tracker.require();
  leave();
  await ending;
  (await asked(1)).answer('They crossed.');
  await expect.poll(stored).toMatchObject({ scenes: [{ recap: 'They crossed.' }] });
});

test('a late recap does not overwrite the one that the user typed after reopening the chat', async () => {
  const { call, tracker, reply, asked, stored, leave, comeBack } = await aCampaignChat();
  await reply('a');
  const scene = await endScene(tracker, { recap: false });
  const writing = recapScene(tracker, await tracker.require(), scene);
  const question = await asked(1);
  leave();
  comeBack();
  await call(routes.updateScene, { params: { id: scene.id }, body: { recap: 'Mine.' } });
  question.answer('Theirs.');
  await writing;
  expect((await stored()).scenes).toMatchObject([{ recap: 'Mine.' }]);
});

test('swiping the reply that set off a search does not set off another, and the next reads it all', async () => {
  const { chat, reply, asked, questions, stored } = await aCampaignChat({ findRegularly: true, findEvery: 3 });
  for (const anchor of ['a', 'b', 'c']) await reply(anchor);
  (await asked(1)).answer([]);
  await expect.poll(stored).toMatchObject({ readings: [{ anchor: 'c' }] });
  chat.pop();
  for (const anchor of ['swiped', 'd', 'e']) await reply(anchor);
  const { prompt, answer } = await asked(2);
  answer([]);
  expect(prompt).toMatch(/Reply a.*Reply swiped.*Reply e/s);
  await expect.poll(stored).toMatchObject({ readings: [{ anchor: 'c' }, { anchor: 'e' }] });
  expect(questions).toHaveLength(2);
});

test("regenerating a group's round does not set off another search", async () => {
  const { chat, reply, asked, questions, stored } = await aCampaignChat({ findRegularly: true, findEvery: 4 });
  for (const anchor of ['a', 'b', 'c', 'd']) await reply(anchor);
  (await asked(1)).answer([]);
  await expect.poll(stored).toMatchObject({ readings: [{ anchor: 'd' }] });
  chat.splice(-3);
  for (const anchor of ['b again', 'c again', 'd again']) await reply(anchor);
  await reply('e');
  expect((await asked(2)).prompt).toMatch(/Reply b again.*Reply e/s);
  expect(questions).toHaveLength(2);
});

test('switching the search off cancels the running one, and nothing is stored', async () => {
  const { reply, asked, stored } = await aCampaignChat({ findRegularly: true, findEvery: 1 });
  await reply('a');
  const { signal } = await asked(1);
  storySettings().findRegularly.value = false;
  expect(signal.aborted).toBe(true);
  await expect.poll(() => runningModelJobs.value).toEqual([]);
  expect(await stored()).toMatchObject({ changes: [], readings: [] });
});

test('an entry for a named book is written without knowing what a swiped reply made', async () => {
  const { chat, tracker, reply, asked, stored } = await aCampaignChat({ skipReview: true });
  await reply('a');
  const search = findChangesNow(tracker);
  (await asked(1)).answer([VEX]);
  await search;
  chat.pop();
  const { book } = (await stored()).changes[0].target;
  const writing = draftEntry(tracker, { book, request: { type: '', name: 'Ida', focus: 'her feud with Vex' } });
  const { prompt, answer } = await asked(2);
  answer(VEX);
  await writing;
  expect(prompt).not.toContain(VEX.content);
});

test('a tab that has fallen behind in a chat does not undo what another has played of it', async () => {
  const { call, tracker, reply } = await aCampaignChat();
  await reply('a');
  await tracker.require();
  await tracker.refresh();
  const { campaign, chatId } = await tracker.require();
  const elsewhere = { name: 'first', messageCount: 3, anchors: ['a', 'death'] };
  await call(routes.putChatState, { params: { id: campaign.id, chatId }, body: elsewhere });
  await tracker.refresh();
  const next = { params: { id: campaign.id, chatId: 'next' }, body: { name: 'next', messageCount: 1, anchors: [] } };
  expect(await call(routes.registerChat, next)).toMatchObject({ inherited: ['a', 'death'] });
});

/** The anchors that the plugin has for the open chat, as a new chat would inherit them. */
async function anchorsHeld({ call, tracker }) {
  await tracker.refresh();
  const params = { id: (await tracker.require()).campaign.id, chatId: 'next' };
  return (await call(routes.registerChat, { params, body: { name: 'next', messageCount: 1, anchors: [] } })).inherited;
}

test('a reply or a swipe sends the plugin its own anchor and no other', async () => {
  const played = await aCampaignChat();
  const { chat, tracker, network, reply } = played;
  const sent = [];
  network.intercept = (address, { body }) => void (address.endsWith('/state') && sent.push(JSON.parse(body)));
  for (const anchor of ['a', 'b']) await reply(anchor).then(() => tracker.refresh());
  chat.pop();
  await reply('swiped');
  expect(await anchorsHeld(played)).toEqual(['a', 'swiped']);
  expect(sent.map(({ added }) => added)).toEqual([['a'], ['b'], ['swiped']]);
});

test('a chat that another tab has changed meanwhile is sent whole', async () => {
  const played = await aCampaignChat();
  const { call, tracker, reply } = played;
  for (const anchor of ['a', 'b']) await reply(anchor);
  await tracker.refresh();
  const { campaign, chatId } = await tracker.require();
  const elsewhere = { name: 'first', messageCount: 3, anchors: ['other', 'b'] };
  await call(routes.putChatState, { params: { id: campaign.id, chatId }, body: elsewhere });
  await reply('c');
  expect(await anchorsHeld(played)).toEqual(['a', 'b', 'c']);
});

test('a chat that is converted to a group goes on as a branch, apart from the chat that it was', async () => {
  const { tracker, host, openChat, reply } = await aCampaignChat();
  await reply('a');
  const solo = await tracker.require();
  const copy = () => structuredClone({ chat: host.chat, chatMetadata: host.chatMetadata });
  openChat({ ...copy(), groupId: '17' });
  const group = await tracker.require();
  expect(group.chatId).not.toBe(solo.chatId);
  expect(group.loaded.value.lineage).toMatchObject({ branchOf: 'first', inherited: [] });
  openChat({ ...copy(), groupId: '17' });
  expect((await tracker.require()).chatId).toBe(group.chatId);
});

test.each([
  ['that two books share', [{ name: 'Isles' }, { name: 'Isles' }], 'Several books'],
  ['of a link', [{ name: 'Isles', link: 'Isles' }], 'is a link'],
])('no model is asked for an entry under a book name %s', async (_, books, reason) => {
  const { call, tracker } = await aCampaignChat();
  for (const body of books) await call(routes.createBook, { body });
  await tracker.app.library.refresh();
  vi.mocked(askModel).mockRejectedValue(new Error('The model was asked.'));
  await expect(generateFromCommand(tracker, 'name:Vex book:Isles')).rejects.toThrow(reason);
});
