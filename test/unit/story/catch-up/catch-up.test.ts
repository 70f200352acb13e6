import '../../../support/document';
import { range, sum, sumBy } from 'lodash-es';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openEstimator } from '../../../../client-extension/features/story/catch-up/estimator';
import { catchUpJob } from '../../../../client-extension/features/story/catch-up/job';
import { plannedScenes } from '../../../../client-extension/features/story/catch-up/plan';
import {
  pause,
  resume,
  retryFailures,
  runs,
  takeUpAgain,
} from '../../../../client-extension/features/story/catch-up/run';
import { startCatchUp } from '../../../../client-extension/features/story/catch-up/start';
import { tabState } from '../../../../client-extension/features/story/catch-up/tab-state';
import { acceptAll } from '../../../../client-extension/features/story/changes/accept-all';
import { pendingChanges } from '../../../../client-extension/features/story/changes/decisions';
import { recapAdditions } from '../../../../client-extension/features/story/prompt/recap-additions';
import { endSceneIfDue } from '../../../../client-extension/features/story/scenes/automatic-breaks';
import {
  hideRecappedScenes,
  showHiddenScenes,
  showUnrecapped,
} from '../../../../client-extension/features/story/scenes/hide-scenes';
import { removeBreak } from '../../../../client-extension/features/story/scenes/scene-breaks';
import { askModel } from '../../../../client-extension/host/models/ask-model';
import { ModelError } from '../../../../client-extension/host/models/model-error';
import { estimateTokensHigh } from '../../../../shared/story/model/token-limits';
import { VEX } from '../builders';
import { aCampaignChat } from '../campaign-chat';

vi.mock('../../../../client-extension/host/models/ask-model', () => ({
  askModel: vi.fn(),
  modelLimits: async () => ({ contextTokens: 4096 }),
  whyNoModel: () => undefined,
}));

vi.stubGlobal('sessionStorage', { getItem: () => null, setItem() {} });

const BOTH = { recaps: true, changes: true };
const RECAPS = { recaps: true, changes: false };
const PLACES = ['harbour', 'orchard', 'lighthouse', 'quarry', 'chapel', 'market', 'glacier', 'library'];
const isSearch = ({ system }) => system.includes('You keep the lorebook');
const placesIn = ({ prompt }) => PLACES.filter((place) => prompt.includes(place));

/** Four messages at each of some places, with a break after all but the last. */
async function aPlayedChat(places, { settings = {}, padding = 1 } = {}) {
  const played = await aCampaignChat(settings);
  const { chat, host, tracker } = played;
  host.getTokenCountAsync = async (text) => estimateTokensHigh(text);
  const message = (id) =>
    `${id}: at the ${PLACES[Math.floor(id / 4)]}. ${'The wind blows and the day goes on. '.repeat(padding)}`;
  chat.splice(0, 1, ...range(places * 4).map((id) => ({ name: 'Marlow', is_user: id % 2 === 0, mes: message(id) })));
  const model = {
    answered: [],
    reply: (request) =>
      isSearch(request) ? '[]' : `They saw the ${placesIn(request)[0]}. ${'It was a long day for all. '.repeat(20)}`,
  };
  vi.mocked(askModel).mockImplementation(async (request) => {
    const answer = await model.reply(request);
    model.answered.push(request);
    return answer;
  });
  const breaks = range(3, places * 4 - 1, 4);
  const open = await tracker.require();
  const over = () => vi.waitUntil(() => !runs.value[open.chatId], { timeout: 30_000, interval: 5 });
  return { ...played, open, model, breaks, over, catchUp: (tasks) => startCatchUp(tracker, breaks, tasks).then(over) };
}

function skipRetryWaits() {
  const realTimeout = setTimeout;
  const timers = vi.spyOn(globalThis, 'setTimeout');
  timers.mockImplementation((run, ms) => realTimeout(run, ms === 5000 || ms === 15_000 ? 0 : ms));
  onTestFinished(() => timers.mockRestore());
}

const paidTwice = ({ answered }) =>
  answered.length - new Set(answered.map(({ system, prompt }) => system + prompt)).size;

test('the stated calls and tokens are those that are made, also for scenes that outgrow the context', async () => {
  const { tracker, open, breaks, model, catchUp, stored } = await aPlayedChat(7, { padding: 70 });
  const estimate = async () => (await openEstimator(tracker, open))(plannedScenes(open, breaks), BOTH);
  const { calls, tokens } = await estimate();
  await catchUp(BOTH);
  expect(calls).toMatchObject({ recaps: 18, chapters: 1 });
  expect(model.answered).toHaveLength(sum(Object.values(calls)));
  expect(sumBy(model.answered, ({ system, prompt }) => estimateTokensHigh(system + prompt)) / tokens.least).toBeCloseTo(
    1,
    1,
  );
  expect((await stored()).scenes.map(({ recap }) => recap.split('.')[0])).toEqual(
    PLACES.slice(0, 6).map((place) => `They saw the ${place}`),
  );
  expect((await estimate()).calls).toEqual({ recaps: 0, chapters: 0, searches: 0 });
});

test('a pause in the middle of a long scene pays for none of its parts again', async () => {
  const { tracker, open, model, catchUp } = await aPlayedChat(2, { padding: 70 });
  const { reply } = model;
  model.reply = (request) => {
    pause(open.chatId);
    return reply(request);
  };
  await catchUp(RECAPS);
  expect(model.answered).toHaveLength(1);
  model.reply = reply;
  await resume(tracker, open);
  expect([model.answered.length, catchUpJob(open).finished]).toEqual([3, true]);
});

test('a tab that starts tells the others, and pauses when another starts', async () => {
  const { open, model, catchUp } = await aPlayedChat(3);
  const otherTab = new BroadcastChannel(`roleforge-catch-up-${open.chatId}`);
  onTestFinished(() => otherTab.close());
  const told = new Promise((resolve) => otherTab.addEventListener('message', resolve));
  const { reply } = model;
  model.reply = async (request) => {
    await told;
    otherTab.postMessage('started');
    await vi.waitUntil(() => tabState(open.chatId).status === 'paused', { timeout: 30_000 });
    return reply(request);
  };
  await catchUp(RECAPS);
  expect([model.answered.length, catchUpJob(open).finished]).toEqual([1, false]);
});

test('it stores the step under way when another chat is opened, and goes on when its own is back', async () => {
  const { tracker, model, catchUp, leave, comeBack, stored } = await aPlayedChat(3);
  const { reply } = model;
  model.reply = (request) => {
    leave();
    return reply(request);
  };
  await catchUp(BOTH);
  expect((await stored()).scenes.map(({ recap }) => recap !== '')).toEqual([true, false]);
  model.reply = reply;
  comeBack();
  await takeUpAgain(tracker, await tracker.require());
  expect([model.answered.length, paidTwice(model)]).toEqual([5, 0]);
});

test('a chat that is empty while SillyTavern reloads it is not taken for one that is caught up', async () => {
  const { chat, model, catchUp } = await aPlayedChat(3);
  const { reply } = model;
  model.reply = (request) => {
    const messages = chat.splice(0);
    setTimeout(() => chat.push(...messages), 150);
    model.reply = reply;
    return reply(request);
  };
  await catchUp(RECAPS);
  expect(model.answered).toHaveLength(2);
});

test.each(['rate-limit', 'failed'])('a call that ends in the error %s is made again', async (kind) => {
  const { open, model, catchUp } = await aPlayedChat(2);
  skipRetryWaits();
  vi.mocked(askModel).mockRejectedValueOnce(new ModelError(kind, 'No.'));
  await catchUp(RECAPS);
  expect([model.answered.length, tabState(open.chatId).failures, catchUpJob(open).finished]).toEqual([1, {}, true]);
});

test('a scene that the model refuses is left out and can be tried again', async () => {
  const { tracker, open, model, catchUp, stored } = await aPlayedChat(3);
  const { reply } = model;
  model.reply = (request) =>
    placesIn(request)[0] === 'harbour' ? "I'm sorry, but I can't help with that." : reply(request);
  await catchUp(RECAPS);
  expect(Object.values(tabState(open.chatId).failures)).toMatchObject([{ label: 'Recapping messages 0 to 3' }]);
  model.reply = reply;
  await retryFailures(tracker, open, catchUpJob(open));
  expect((await stored()).scenes.map(({ recap }) => recap !== '')).toEqual([true, true]);
});

test('three failures in a row pause it', async () => {
  const { open, model, catchUp, toasts } = await aPlayedChat(6);
  skipRetryWaits();
  model.reply = vi.fn(() => Promise.reject(new ModelError('failed', 'The key is wrong.')));
  await catchUp(RECAPS);
  expect([model.reply.mock.calls.length, tabState(open.chatId).status]).toEqual([3 * 3, 'failing']);
  expect(toasts.at(-1)).toBe('Catching up is paused. The key is wrong.');
});

test('a subject that is found again builds on its waiting entry, and each change rewinds alone', async () => {
  const { tracker, open, chat, model, catchUp } = await aPlayedChat(3, { settings: { skipReview: true } });
  model.reply = (request) =>
    JSON.stringify(
      {
        harbour: [{ ...VEX, content: 'Vex is tall. Vex is free.' }],
        orchard: [{ title: 'Vex', content: 'Vex is in prison.', outdated: ['Vex is free.'] }],
        lighthouse: [{ title: 'Vex', content: 'Vex has fled.', outdated: ['Vex is in prison.'] }],
      }[placesIn(request)[0]],
    );
  for (const message of chat) message.mes += ' Vex watches.';
  await catchUp({ recaps: false, changes: true });
  expect(model.answered[2].prompt).toContain('### Vex\nVex is tall.\nVex is in prison.');
  expect(pendingChanges(open)).toHaveLength(3);

  await acceptAll(tracker, open, pendingChanges(open));
  const lore = () => open.knownEntries().map(({ entry }) => entry.content);
  expect(lore()).toEqual(['Vex is tall.\nVex has fled.']);
  chat.length = 8;
  expect(lore()).toEqual(['Vex is tall.\nVex is in prison.']);
});

test('an old scene enters when the turn bears on it, beside a story so far that stays the same', async () => {
  const { open, chat, catchUp } = await aPlayedChat(8, { settings: { tellWholeStory: true, recapTokens: 1000 } });
  await catchUp(RECAPS);
  const after = (mes) => recapAdditions(open, [...chat, { name: 'Wren', is_user: true, mes }]);
  const [soFar, relevant] = await after('What was buried in those quarries?');
  expect(soFar).toMatchObject({
    stable: true,
    detail: { leftOut: 0, recaps: [{ kind: 'chapter' }, {}, { why: 'latest' }] },
  });
  expect(relevant.text).toContain('They saw the quarry.');
  expect(relevant.detail.recaps).toMatchObject([{ why: 'relevant', words: expect.arrayContaining(['quarries']) }]);
  expect(relevant.stable).toBeUndefined();
  expect(await after('Good morning! Do you remember what we saw?')).toEqual([soFar]);
});

test('hiding and showing scenes leaves alone what the user hid, and a branch gets back what has no recap', async () => {
  const { tracker, open, chat, catchUp } = await aPlayedChat(5);
  const hidden = () => range(chat.length).filter((id) => chat[id].is_system);
  await catchUp(RECAPS);
  chat[2].is_system = true;
  expect(await hideRecappedScenes(tracker)).toBe(13);
  expect(hidden()).toEqual(range(14));
  await showHiddenScenes();
  expect(hidden()).toEqual([2]);

  await hideRecappedScenes(tracker);
  chat.length = 11;
  showUnrecapped(tracker, open);
  expect(hidden()).toEqual(range(5));
});

test('a backlog is ended once, with no call', async () => {
  const { tracker, model, stored } = await aPlayedChat(5, { settings: { endEvery: 2, findAtBreak: true } });
  await Promise.all([endSceneIfDue(tracker), endSceneIfDue(tracker)]);
  expect((await stored()).scenes).toMatchObject([{ recap: '', source: { messageId: 17 } }]);
  expect(model.answered).toEqual([]);
});

test("a removed break's messages come back, since the next scene's recap does not tell them", async () => {
  const { tracker, open, chat, catchUp } = await aPlayedChat(5);
  await catchUp(RECAPS);
  await hideRecappedScenes(tracker);
  await removeBreak(tracker, open, open.scenes()[1]);
  await vi.waitUntil(() => open.scenes().length === 3);
  showUnrecapped(tracker, open);
  expect(range(14).filter((id) => !chat[id].is_system)).toEqual(range(4, 8));
});
