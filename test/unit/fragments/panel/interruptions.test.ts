import '../../../support/document';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { fireEvent, render, screen, waitFor } from '@testing-library/preact';
import { h } from 'preact';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FragmentStores } from '../../../../client-extension/features/fragments/fragment-stores';
import { conversationOf } from '../../../../client-extension/features/fragments/lorekeeper/conversation';
import { layoutOf } from '../../../../client-extension/features/fragments/map/graph/layout';
import { openReader } from '../../../../client-extension/features/fragments/reader/reader';
import { fragmentContributor } from '../../../../client-extension/features/fragments/search/contributor';
import { TurnsButton } from '../../../../client-extension/features/fragments/turns/turns-dialog';
import { openNoteDialog } from '../../../../client-extension/features/fragments/upload/note-dialog';
import { sealFile } from '../../../../client-extension/features/fragments/upload/seal-file';
import { Contributors } from '../../../../client-extension/generation/plan/contributors';
import { routes } from '../../../../shared/contract/routes';
import { SOON } from '../../library/harbour';
import { loseAnswers } from '../../library/lose-answers';
import { aCampaignWithFragment } from './campaign-fragments';
import { openPanel, panel, shows } from './open-panel';

vi.mock('../../../../client-extension/host/models/ask-model', () => ({
  askModel: async () => 'A wrecker [1].',
  whyNoModel() {},
}));
vi.mock('../../../../client-extension/host/page/popup', () => import('../../../support/fake-popup'));

async function afterOneTurn() {
  const setup = await aCampaignWithFragment();
  await setup.store.decipher(setup.fragment);
  onTestFinished(() => panel() && fireEvent.keyDown(panel(), { key: 'Escape' }));
  return setup;
}

/** Runs `meanwhile` once, when the plugin has answered the route and before the page has the response. */
function asAnswerTravels({ backend }, wanted, meanwhile) {
  const { call } = backend;
  backend.call = async (route, input, { signal } = {}) => {
    const answer = await call(route, input, { signal });
    if (route !== wanted) return answer;
    backend.call = call;
    await meanwhile();
    return answer;
  };
}

test.each([
  ['a reseal', ({ store, reseal }) => reseal().then(() => store.refresh())],
  ['a chat switch', ({ page }) => page.openChat({})],
])('passages that %s overtakes stay out of the prompt', async (_, overtake) => {
  const setup = await afterOneTurn();
  asAnswerTravels(setup.page, routes.searchLore, () => overtake(setup));
  const generation = { dryRun: false, speaker: {}, messages: [{ mes: 'Where is Oswin Thrale?', is_user: true }] };
  expect(await fragmentContributor(setup.stores).additions(generation, setup.page.signal)).toEqual([]);
});

test("a search that is late leaves the last message's passages in the prompt, until they are resealed", async () => {
  const { page, store, stores } = await afterOneTurn();
  const contributor = fragmentContributor(stores);
  const contributors = new Contributors();
  contributors.add({ ...contributor, additions: () => new Promise(() => {}) }, page.signal);
  const generation = { dryRun: false, speaker: {}, messages: [{ mes: 'Where is Oswin Thrale?', is_user: true }] };
  const earlier = await contributor.additions(generation, page.signal);
  expect(earlier).not.toEqual([]);
  expect(await contributors.additions(generation, true)).toEqual(earlier);
  const request = { params: { id: store.fragments.value[0].id }, body: { campaignId: store.scope.campaignId } };
  await store.app.backend.call(routes.resealFragment, request);
  expect(contributor.additionsIfLate()).toEqual([]);
});

test('an upload that is cancelled at the last moment leaves nothing', async () => {
  const { page, store } = await aCampaignWithFragment();
  const upload = new AbortController();
  asAnswerTravels(page, routes.listFragments, () => upload.abort());
  const file = new File(['The tide turns at noon.'], 'tides.txt');
  await expect(sealFile({ store, file, signal: upload.signal, onPhase() {} })).rejects.toThrow();
  await store.refresh();
  expect(store.fragments.value.map(({ title }) => title)).toEqual(['Ledger']);
});

test('an answer given to a script does not come back after the conversation is cleared elsewhere', async () => {
  const { plugin, stores, store } = await afterOneTurn();
  await conversationOf(store).ask('Who is Oswin Thrale?');
  await plugin.call(routes.clearConversation, { ...store.scopeRequest });
  await openPanel(stores, 'chat');
  await shows(/The more you decipher/);
});

test('a question put while another is being answered waits in the box', async () => {
  const conversation = conversationOf((await afterOneTurn()).store);
  const first = conversation.ask('Who is Oswin Thrale?');
  conversation.submit('What is known of Marigold?');
  await first;
  expect(conversation.draft.value).toBe('What is known of Marigold?');
});

test('typing a new rate keeps the replies already counted', async () => {
  const { plugin, store } = await aCampaignWithFragment();
  const params = { id: store.scope.campaignId };
  await plugin.call(routes.setEarnedTurns, { params, body: { repliesPerTurn: 5 } });
  await plugin.call(routes.reportReply, { params, body: { chatId: 'first', replyCount: 1 } });
  await store.refresh();
  fireEvent.click(render(h(TurnsButton, { store })).getByRole('button'));
  const rate = screen.getByLabelText('Replies that earn a reveal');
  for (const value of ['1', '10']) fireEvent.input(rate, { target: { value } });
  await waitFor(() => expect(store.earnedTurns.value).toMatchObject({ repliesPerTurn: 10, replies: 1 }), SOON);
});

test("the focus stays in the panel when its control goes, out of reach of SillyTavern's hotkeys", async () => {
  await openPanel((await afterOneTurn()).stores, 'fragments');
  const putAway = screen.getByRole('button', { name: 'Put the discovery away' });
  putAway.focus();
  fireEvent.click(putAway);
  await waitFor(() => expect(screen.getByRole('article').contains(document.activeElement)).toBe(true), SOON);
  expect(putAway.isConnected).toBe(false);
});

test('the panel closes when the extension is switched off', async () => {
  const { page } = await afterOneTurn();
  const lifetime = new AbortController();
  await openPanel(new FragmentStores(page, lifetime.signal));
  lifetime.abort();
  expect(panel()).toBeNull();
});

test("citations and the Lorekeeper's fixed answers are translated", async () => {
  const { page, stores, store } = await afterOneTurn();
  await conversationOf(store).ask('Who is Oswin Thrale?');
  await conversationOf(store).ask('Who is Zarnoth?');
  const german = { speculative: 'vermutet', 'I sense something, but cannot read it yet.': 'Ich ahne etwas.' };
  const english = page.host.t;
  page.host.t = (strings, ...values) => german[strings[0]] ?? english(strings, ...values);
  await openPanel(stores, 'chat');
  await shows(/Ledger \(vermutet, 33%\).*Ich ahne etwas/);
});

test('a note whose answer was lost is sealed once when Seal is pressed again', async () => {
  const { page, store } = await aCampaignWithFragment();
  vi.stubGlobal('toastr', { success() {} });
  const reconnect = loseAnswers(page.network);
  openNoteDialog(store);
  fireEvent.input(screen.getByLabelText('Text'), { target: { value: 'The tide turns at noon.' } });
  fireEvent.click(screen.getByRole('button', { name: 'Seal' }));
  await screen.findByText(/may or may not have been stored/, {}, SOON);
  reconnect();
  fireEvent.click(await screen.findByRole('button', { name: 'Seal', busy: false }, SOON));
  await waitFor(() => expect(screen.queryByLabelText('Text')).toBeNull(), SOON);
  expect(store.fragments.value).toHaveLength(2);
});

test("a reseal takes the map's names and the Lorekeeper's last answer out of the page's memory", async () => {
  const { plugin, store, reseal } = await afterOneTurn();
  const layout = layoutOf(store);
  const { nodes } = await plugin.call(routes.neuralMap, { body: store.scope });
  layout.arrange({ nodes, lines: [] }, { width: 380, height: 600 }, true);
  const answer = await conversationOf(store)
    .ask('Who is Oswin Thrale?')
    .then((exchange) => new WeakRef(exchange));
  expect([...layout.positions.value.keys()].join()).toMatch(/oswin/i);

  await reseal();
  await store.refresh();
  expect(layout.positions.value.size).toBe(0);
  setFlagsFromString('--expose-gc');
  await waitFor(() => {
    runInNewContext('gc()');
    expect(answer.deref()).toBeUndefined();
  }, SOON);
});

test('the reader closes when the chat beneath it changes to one outside its campaign', async () => {
  const { page, store, fragment } = await afterOneTurn();
  openReader(store, fragment.id);
  const passage = await screen.findByText(/Oswin Thrale sank/, {}, SOON);
  await store.decipher(fragment);
  expect(passage.isConnected).toBe(true);
  page.openChat({});
  await waitFor(() => expect(passage.isConnected).toBe(false), SOON);
});
