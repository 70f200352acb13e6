import { expect, test, vi } from 'vitest';
import { findChangesNow, findEarlierChanges } from '../../../client-extension/features/story/changes/find-changes';
import { endScene } from '../../../client-extension/features/story/scenes/scene-breaks';
import { storySettings } from '../../../client-extension/features/story/settings';
import { routes } from '../../../shared/contract/routes';
import { firstUnread } from '../../../shared/story/proposals/read-marks';
import { latestRange } from '../../../shared/story/story-messages';
import { aReply, VEX } from './builders';
import { aCampaignChat } from './campaign-chat';

vi.mock('../../../client-extension/host/models/ask-model', () => import('../../support/fake-ask-model'));

const ALL_READ = 'Every message has been read.';

async function aChatOf(replies, settings = {}) {
  const played = await aCampaignChat(settings);
  const { chat, tracker, asked, questions, toasts } = played;
  for (let n = 1; n <= replies; n++) chat.push(aReply(`r${n}`, { mes: `Reply ${n}.` }));
  return {
    ...played,
    /** Resolves to the texts that the model was given. */
    async search(find = findChangesNow, answer = []) {
      const asking = asked(questions.length + 1);
      const searching = find(tracker);
      const question = await asking;
      question.answer(answer);
      await searching;
      return [...question.prompt.matchAll(/Marlow: (.*)/g)].map(([, text]) => text);
    },
    searchInVain: () => findChangesNow(tracker).then(() => toasts.at(-1)),
  };
}

test('a search of a long chat says how many earlier messages are unread, until they have been read too', async () => {
  const { search, searchInVain, stored } = await aChatOf(32, { skipReview: true });
  expect(await search()).toHaveLength(30);
  expect(await searchInVain()).toMatch(/^The latest messages have been read. Earlier ones not read: 3\./);
  expect(await search(findEarlierChanges, [VEX])).toEqual(['Welcome.', 'Reply 1.', 'Reply 2.']);
  expect((await stored()).changes).toMatchObject([{ status: 'proposed' }]);
  expect(await searchInVain()).toBe(ALL_READ);
});

test.each([
  ['the last reply is shortened', 3, 'Dead.'],
  ['the last reply is edited to the same length', 3, 'Reply X.'],
  ['an earlier reply is edited', 1, 'Mara drowns.'],
])('after %s, that message alone is read again', async (_, id, text) => {
  const { chat, search, searchInVain } = await aChatOf(3);
  await search();
  chat[id].mes = text;
  expect(await search()).toEqual([text]);
  expect(await searchInVain()).toBe(ALL_READ);
});

test('deleting an earlier message leaves the rest read, and a new one that repeats an old one is unread', async () => {
  const { chat, search, searchInVain } = await aChatOf(3);
  await search();
  chat.splice(1, 1);
  expect(await searchInVain()).toBe(ALL_READ);
  chat.push(aReply('again', { mes: 'Reply 2.' }));
  expect(await search()).toEqual(['Reply 2.']);
});

test("a search of one scene does not pass an earlier scene's messages off as read", async () => {
  const { tracker, search, stored } = await aChatOf(3, { recapAtBreak: false, findAtBreak: false });
  await endScene(tracker, { messageId: 1 });
  storySettings().findAtBreak.value = true;
  expect(await search(() => endScene(tracker, {}))).toEqual(['Reply 2.', 'Reply 3.']);
  await expect.poll(stored).toMatchObject({ readings: [{ anchor: 'r3' }] });
  expect(await search()).toEqual(['Welcome.', 'Reply 1.']);
});

test('messages that a search is still reading are not said to have been read', async () => {
  const { tracker, asked, searchInVain } = await aChatOf(1);
  const running = findChangesNow(tracker);
  const question = await asked(1);
  expect(await searchInVain()).toBe('A search is still running.');
  question.answer([]);
  await running;
});

test('a mark without checksums stands for all that came before it, even once it has been replaced', async () => {
  const { call, chat, tracker, search, searchInVain } = await aChatOf(3);
  const params = { id: (await tracker.require()).campaign.id };
  await call(routes.addChanges, { params, body: { proposals: [], reading: { anchor: 'r3', characters: 8 } } });
  await tracker.refresh();
  expect(await searchInVain()).toBe(ALL_READ);
  chat[3].mes = 'Dead.';
  expect(await search()).toEqual(['Dead.']);
  expect(await searchInVain()).toBe(ALL_READ);
});

const user = { name: 'Wren', mes: 'On.', is_user: true };
const CHAT = [{ name: 'Marlow', mes: 'Hello.' }, user, aReply('a'), user, aReply('b'), user, aReply('c')];
const read = (anchor, characters = 1) => ({ anchor, characters });

test.each([
  ['after the last reply that was read', [read('a'), read('b')], 5],
  ['before a read reply that was swiped away', [read('a'), read('gone')], 3],
  ['at a read reply that was continued since', [read('b', 0)], 4],
  ['at a read reply that was shortened since', [read('b', 9)], 4],
])('the replies that make a search due start %s', (_, readings, first) => {
  expect(firstUnread(CHAT, readings)).toBe(first);
});

test('a search goes no further back than it is allowed', () => {
  expect([2, 9].map((replies) => latestRange(CHAT, replies).first)).toEqual([3, 0]);
});
