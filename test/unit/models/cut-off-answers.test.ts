import '../../support/document';
import { expect, test, vi } from 'vitest';
import { queries } from '../../../client-extension/backend/queries/definitions';
import { Conversation } from '../../../client-extension/features/fragments/lorekeeper/conversation';
import { recapScene } from '../../../client-extension/features/story/scenes/recaps';
import { endScene } from '../../../client-extension/features/story/scenes/scene-breaks';
import { askModel } from '../../../client-extension/host/models/ask-model';
import { aCampaignWithFragment } from '../fragments/panel/campaign-fragments';
import { aCampaignChat } from '../story/campaign-chat';

const send = vi.hoisted(() => vi.fn());
vi.mock('../../../client-extension/host/models/ask-model', { spy: true });
vi.mock('../../../client-extension/host/models/connections/open-connection', () => ({
  openConnection: async () => ({ contextTokens: 8192, userReplyTokens: 300, send }),
}));

const CUT_OFF = { text: 'They crossed the', finishReason: 'length' };
const WHOLE = { text: 'They crossed the bay.', finishReason: 'stop' };

test('a recap that was cut off is refused, and the scene keeps the one that it had', async () => {
  const { tracker, reply, stored } = await aCampaignChat();
  vi.mocked(askModel).mockReset();
  await reply('a');
  await endScene(tracker, { recap: false });
  const recap = async () => recapScene(tracker, await tracker.require(), (await stored()).scenes[0]);
  send.mockResolvedValueOnce(WHOLE).mockResolvedValueOnce(CUT_OFF);

  await recap();
  await expect(recap()).rejects.toMatchObject({ kind: 'cut-off' });
  expect((await stored()).scenes).toMatchObject([{ recap: WHOLE.text }]);
});

test('the Lorekeeper says that its answer was cut off, and does not store it', async () => {
  const { page, store, fragment } = await aCampaignWithFragment();
  await store.decipher(fragment);
  const conversation = new Conversation(store);
  send.mockResolvedValueOnce(WHOLE).mockResolvedValueOnce(CUT_OFF);

  await conversation.ask('Who sank the Marigold?');
  await expect(conversation.ask('Why was the Marigold sunk?')).rejects.toMatchObject({ kind: 'cut-off' });
  expect(conversation.failure.value).toContain('cut off');
  const exchanges = await queries.conversation(store.scope).fetch(page.backend);
  expect(exchanges.map(({ answer }) => answer)).toEqual([WHOLE.text, null]);
});
