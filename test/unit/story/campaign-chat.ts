import { onTestFinished, vi } from 'vitest';
import { watchReplies } from '../../../client-extension/features/story/changes/watch-replies';
import { watchDroppedScenes } from '../../../client-extension/features/story/scenes/watch-dropped-scenes';
import { storySettings } from '../../../client-extension/features/story/settings';
import { StoryTracker } from '../../../client-extension/features/story/story-tracker';
import { askModel } from '../../../client-extension/host/models/ask-model';
import { routes } from '../../../shared/contract/routes';
import { startPlugin } from '../../support/plugin';
import { openPage } from '../library/page';
import { aReply } from './builders';

/** A chat bound to a campaign on the real plugin. The test mocks `host/models/ask-model`, and answers each call by hand. */
export async function aCampaignChat(settings = {}) {
  const { call, origin } = await startPlugin();
  const world = await call(routes.createWorld, { body: { name: 'Isles' } });
  const campaign = await call(routes.createCampaign, { body: { worldId: world.id, name: 'Tide' } });
  const { backend, library, host, network, openChat, signal, toasts } = openPage(origin);
  Object.assign(host, {
    extensionSettings: {},
    saveChat: async () => {},
    saveSettingsDebounced() {},
    saveMetadataDebounced() {},
    name1: 'Wren',
    name2: 'Marlow',
  });
  for (const [name, value] of Object.entries(settings)) {
    const setting = storySettings()[name];
    const before = setting.value;
    setting.value = value;
    onTestFinished(() => void Object.assign(setting, { value: before }));
  }

  const questions = [];
  vi.mocked(askModel).mockImplementation(
    (question, { signal }) =>
      new Promise((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason));
        const answer = (reply) => resolve(typeof reply === 'string' ? reply : JSON.stringify(reply));
        questions.push({ ...question, signal, answer });
      }),
  );
  const listeners = [];
  const tracker = new StoryTracker(
    { backend, library, generation: { onRecord: (listener) => listeners.push(listener) } },
    signal,
  );
  watchReplies(tracker, signal);
  watchDroppedScenes(tracker, signal);
  await library.ready();
  await library.bind(campaign);
  await tracker.require();
  const { chat, chatId, chatMetadata } = host;
  chat.push({ name: 'Marlow', mes: 'Welcome.' });

  return {
    call,
    chat,
    tracker,
    host,
    network,
    openChat,
    questions,
    toasts,
    /** Gives the world a book named Canon, with this one entry. */
    async addCanon({ uid, ...entry }) {
      const { uuid } = await call(routes.createBook, { body: { name: 'Canon', entries: [entry] } });
      await call(routes.assignToWorld, { params: { id: world.id }, body: { add: [uuid] } });
      await library.refresh();
      await tracker.refresh();
      return { book: uuid, uid };
    },
    asked: (count) => vi.waitUntil(() => questions[count - 1], { timeout: 30_000 }),
    stored: () => call(routes.getStory, { params: { id: campaign.id } }),
    /** The lore as the story has it now. */
    texts: async () => (await tracker.require()).knownEntries().map(({ entry }) => entry.content),
    leave: () => openChat({}),
    comeBack: () => openChat({ chat, chatId, chatMetadata }),
    /** Resolves once any search that the reply sets off has begun. */
    async reply(anchor) {
      chat.push(aReply(anchor, { mes: `Reply ${anchor}.` }));
      for (const listener of listeners) listener();
      await vi.dynamicImportSettled();
      await tracker.ready();
      await new Promise((resolve) => setTimeout(resolve));
    },
  };
}
