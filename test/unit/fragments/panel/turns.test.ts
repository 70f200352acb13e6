import { expect, test, vi } from 'vitest';
import { countRepliesForTurns } from '../../../../client-extension/features/fragments/turns/count-replies';
import { routes } from '../../../../shared/contract/routes';
import { writeRecord } from '../../../../shared/record/record';
import { aCampaignWithFragment } from './campaign-fragments';

/** Each reply earns a turn. `reply` ends a generation whose message is the last of `chat`. */
async function aCampaignThatEarnsTurns(earlier = []) {
  const { page, plugin, stores, store } = await aCampaignWithFragment();
  page.host.chat = earlier;
  const params = { id: store.scope.campaignId };
  await plugin.call(routes.setEarnedTurns, { params, body: { repliesPerTurn: 1 } });
  await store.refresh();
  let onRecord: (messageId: number) => Promise<void>;
  page.generation = { onRecord: (listener) => (onRecord = listener) };
  vi.stubGlobal('toastr', { success() {} });
  countRepliesForTurns(stores, page.signal);
  const reply = (trigger, chat) => {
    page.host.chat = structuredClone(chat);
    writeRecord(page.host.chat.at(-1), { id: 'reply', entries: [], detail: { trigger } });
    return onRecord(chat.length - 1);
  };
  return { store, reply, turns: async () => (await plugin.call(routes.getEarnedTurns, { params })).turns };
}

const said = { is_user: true, mes: 'Hello.' };
const answer = { is_user: false, mes: 'Well met.' };
const toolCall = { is_user: false, is_system: true, mes: '', extra: { tool_invocations: [{}] } };

test.each(['swipe', 'continue'])('a %s earns nothing, even on a message that was never counted', async (trigger) => {
  const { reply, turns } = await aCampaignThatEarnsTurns();
  await reply(trigger, [answer]);
  expect(await turns()).toBe(0);
  await reply('normal', [answer, said, answer]);
  expect(await turns()).toBe(1);
});

test('regenerating earns nothing where the model calls a tool on the way', async () => {
  const { reply, turns } = await aCampaignThatEarnsTurns();
  await reply('normal', [said, answer]);
  await reply('normal', [said, toolCall, answer]);
  expect(await turns()).toBe(1);
});

test("a book of another campaign does not show or spend that campaign's turns", async () => {
  const { page, plugin, stores, store } = await aCampaignWithFragment();
  const { worldId } = store.scope;
  const { uuid } = await plugin.call(routes.createBook, { body: { name: 'Rivals' } });
  const { id } = await plugin.call(routes.createCampaign, { body: { worldId, name: 'High Tide' } });
  await plugin.call(routes.assignToCampaign, { params: { id }, body: { add: [uuid] } });
  await page.library.refresh();
  expect(page.library.campaigns.value.flatMap(({ lorebooks }) => lorebooks)).toEqual([uuid]);
  expect(stores.forBook(uuid).scope).toEqual(store.scope);
  await page.library.bind(undefined);
  expect(stores.forBook(uuid).scope).toEqual({ worldId, campaignId: null });
});

test.each(['regenerate', 'normal'])('redoing a reply from before earning began earns nothing: %s', async (trigger) => {
  const { reply, turns } = await aCampaignThatEarnsTurns([said, answer]);
  await reply(trigger, [said, answer]);
  expect(await turns()).toBe(0);
  // Regenerate after a failed request writes a reply that is new.
  await reply('regenerate', [said, answer, said, answer]);
  expect(await turns()).toBe(1);
});
