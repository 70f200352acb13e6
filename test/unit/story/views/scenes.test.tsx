/** @jsxImportSource preact */
import '../../../support/translation';
import '../../../support/document';
import { cleanup, fireEvent, render, screen, within } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { storyContributor } from '../../../../client-extension/features/story/contributor';
import { metadataOf, updateScene } from '../../../../client-extension/features/story/scenes/ended-scene';
import { endScene } from '../../../../client-extension/features/story/scenes/scene-breaks';
import {
  headingDraftName,
  sceneHeading,
  setSceneHeading,
} from '../../../../client-extension/features/story/scenes/scene-heading';
import { SceneList } from '../../../../client-extension/features/story/scenes/scene-list';
import { draftNamed, draftNames } from '../../../../client-extension/ui/drafts/drafts';
import { routes } from '../../../../shared/contract/routes';
import { aReply } from '../builders';
import { aCampaignChat } from '../campaign-chat';

vi.mock('../../../../client-extension/host/models/ask-model', () => import('../../../support/fake-ask-model'));
afterEach(cleanup);

const user = { name: 'Wren', mes: 'On.', is_user: true };
const STORY_SO_FAR = 'The story so far:\nThe Crossing: They crossed.';

/** A scene that ends at message 2, with a recap that the user wrote. */
async function anEndedScene(recap = 'They crossed.') {
  const played = await aCampaignChat({ injectRecap: true });
  const { chat, tracker, reply } = played;
  chat.push({ ...user });
  await reply('a');
  const { id } = await endScene(tracker, { title: 'The Crossing', recap: false });
  await updateScene(tracker, id, { recap });
  return {
    ...played,
    inPrompt: async () => (await storyContributor(tracker).additions({ messages: chat }))[0]?.text,
    showScenes: async () => render(<SceneList tracker={tracker} open={await tracker.require()} />),
  };
}

const swipe = (chat) => {
  const swipe_info = [chat[2], aReply('b')].map(({ extra }) => ({ extra }));
  chat[2] = aReply('b', { swipe_id: 1, swipe_info });
};

test.each([
  ['swiped', swipe, 2],
  ['regenerated', (chat) => chat.splice(2, 1, aReply('b')), 2],
  ['deleted', (chat) => chat.pop(), 1],
  ['deleted from the middle of the chat', (chat) => chat.splice(2, 1, { ...user }, aReply('later')), 1],
])('when its last message is %s, the user is told, and can move the scene with its recap', async (_, drop, to) => {
  const { chat, toasts, stored, inPrompt, showScenes } = await anEndedScene();
  setSceneHeading('a', { description: 'The far bank.' });
  drop(chat);
  await showScenes();
  expect(toasts.at(-1)).toContain('"The Crossing" and its recap have left the story');
  expect(await inPrompt()).toBeUndefined();

  fireEvent.click(screen.getByRole('button', { name: `Move to message ${to}` }));
  await expect.poll(inPrompt).toBe(STORY_SO_FAR);
  const { scenes } = await stored();
  expect(scenes).toMatchObject([{ source: { messageId: to }, metadata: { messageCount: to + 1 } }]);
  expect(sceneHeading(scenes[0].source.anchor).description).toBe('The far bank.');
  await expect.poll(() => screen.queryByText('Not in the story')).toBeNull();
});

test('a branch that has the scene keeps it when it is moved here', async () => {
  const { call, chat, tracker, stored, inPrompt, showScenes } = await anEndedScene();
  const params = { id: (await tracker.require()).campaign.id, chatId: 'branch' };
  const body = { name: 'Branch', messageCount: 3, anchors: ['a'], branchOf: { name: 'first' } };
  await call(routes.registerChat, { params, body });
  swipe(chat);
  await showScenes();
  fireEvent.click(screen.getByRole('button', { name: 'Move to message 2' }));
  await expect.poll(inPrompt).toBe(STORY_SO_FAR);
  expect((await stored()).scenes.map(({ source }) => source.anchor)).toEqual(['a', 'b']);
  await expect.poll(() => screen.queryByText('Not in the story')).toBeNull();
});

test('a recap names the user and the character, and its other macros are left alone', async () => {
  const { inPrompt } = await anEndedScene('{{user}} paid {{Char}}. {{setvar::fate::sealed}}');
  expect(await inPrompt()).toContain('Wren paid Marlow. {{setvar::fate::sealed}}');
});

test.each([
  ['a new chat continues the last one', [{ name: 'Marlow', mes: 'Welcome.' }], STORY_SO_FAR, 'continues the story of'],
  ['a chat that was played before continues none', [user, aReply('old')], undefined, 'continues no other chat'],
])('once bound to the campaign, %s', async (_, chat, recap, notice) => {
  const { tracker, openChat, toasts, showScenes } = await anEndedScene();
  const campaign = tracker.app.library.campaign.value;
  openChat({ chat });
  await tracker.app.library.bind(campaign);
  await showScenes();
  expect((await storyContributor(tracker).additions({ messages: chat }))[0]?.text).toBe(recap);
  expect(toasts.at(-1)).toContain(notice);
  expect(screen.queryByText('Not in the story')).toBeNull();
});

test("a scene's lore leaves out an entry that reached the model for none of its replies", () => {
  const entry = (uid, unplaced) => ({ uid, world: 'Harbour', comment: '', strategy: 'normal', unplaced });
  const reply = (...entries) => ({ extra: { roleforge: { id: 'r' }, activeLorebookEntries: entries } });
  const { entries } = metadataOf([reply(entry(1, 'slot-off'), entry(2, 'note-off')), reply(entry(2))]);
  expect(entries.map(({ uid }) => uid)).toEqual([2]);
});

test('ending a scene drops the drafts of its heading, unless they hold what was not saved', async () => {
  const { chat, tracker } = await anEndedScene();
  chat.push({ ...user }, aReply('next'));
  setSceneHeading('a', { title: 'Landfall', description: 'The far' });
  draftNamed(headingDraftName('a', 'title')).value = { text: 'Landfall' };
  draftNamed(headingDraftName('a', 'description')).value = { text: 'The far bank.' };
  await endScene(tracker, { recap: false });
  expect(draftNames('scene-heading:')).toEqual([headingDraftName('a', 'description')]);
});

test('a chapter is edited in place, and deleting it leaves its scenes', async () => {
  const { call, chat, tracker, reply, stored, showScenes } = await anEndedScene();
  chat.push({ ...user });
  await reply('b');
  await updateScene(tracker, (await endScene(tracker, { recap: false })).id, { recap: 'They landed.' });
  const params = { id: (await tracker.require()).campaign.id };
  await call(routes.addChapter, { params, body: { title: 'The River', recap: 'They swam.', anchors: ['a', 'b'] } });
  await showScenes();
  const card = () => within(screen.getByRole('region', { name: 'The River' }));
  await screen.findByRole('region', { name: 'The River' }, { timeout: 30_000 });
  fireEvent.click(card().getByRole('button', { name: 'Edit' }));
  fireEvent.input(card().getByLabelText('Recap'), { target: { value: 'They rowed.' } });
  fireEvent.click(card().getByRole('button', { name: 'Save' }));
  await expect.poll(stored).toMatchObject({ chapters: [{ title: 'The River', recap: 'They rowed.' }] });

  await call(routes.deleteChapter, { params: { id: (await stored()).chapters[0].id } });
  expect(await stored()).toMatchObject({ chapters: [], scenes: [{}, {}] });
});
