/** @jsxImportSource preact */
import '../../../support/translation';
import '../../../support/document';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { accept, decide, pendingChanges } from '../../../../client-extension/features/story/changes/decisions';
import { editChange, hasUnsavedEdits } from '../../../../client-extension/features/story/changes/edit-change';
import { Review } from '../../../../client-extension/features/story/changes/review';
import { removeBreak } from '../../../../client-extension/features/story/scenes/scene-breaks';
import { SceneCard } from '../../../../client-extension/features/story/scenes/scene-card';
import { routes } from '../../../../shared/contract/routes';
import { aBrowser } from '../../ui/browser-storage';
import { aGeneratedEntry, aSource } from '../builders';
import { aCampaignChat } from '../campaign-chat';

vi.mock('../../../../client-extension/ui/dialogs/dialog', () => ({
  openDialog: ({ content }) => render(content(() => {})),
}));
vi.mock('../../../../client-extension/host/models/ask-model', () => import('../../../support/fake-ask-model'));
afterEach(cleanup);

const type = (label, value) => fireEvent.input(screen.getByLabelText(label), { target: { value } });
const press = (name) => fireEvent.click(screen.getByRole('button', { name }));
const browserDrafts = () => Object.keys(localStorage);

test('a recap that is being edited is still open after a reload, until it is saved', async () => {
  const { call, tracker, stored } = await aCampaignChat();
  const reload = aBrowser();
  const params = { id: tracker.app.library.campaign.value.id };
  const fields = { title: 'Dusk', description: '', recap: 'They sail.', metadata: { messageCount: 1, entries: [] } };
  const scene = await call(routes.addScene, { params, body: { ...fields, source: aSource('a') } });
  const show = () => render(<SceneCard tracker={tracker} open={tracker.open.value} scene={scene} />);
  show();
  press('Edit');
  type('Recap', 'They sail, and sink.');
  cleanup();
  reload();
  show();
  press('Save');
  await expect.poll(browserDrafts).toEqual([]);
  expect((await stored()).scenes).toMatchObject([{ title: 'Dusk', recap: 'They sail, and sink.' }]);
});

async function aProposalBeingEdited() {
  const { call, tracker, stored } = await aCampaignChat();
  aBrowser();
  const params = { id: tracker.app.library.campaign.value.id };
  const proposals = [{ kind: 'new', draft: aGeneratedEntry(), target: null, source: null }];
  const [change] = await call(routes.addChanges, { params, body: { proposals } });
  editChange(tracker, change);
  return { call, tracker, change, stored };
}

test("a proposed entry's title can be edited, outlasts its dialog, and is the accepted entry's", async () => {
  const { call, tracker, change, stored } = await aProposalBeingEdited();
  type('Title', ' ');
  expect(screen.getByRole('button', { name: 'Save' }).disabled).toBe(true);
  type('Title', 'Vex the Usurper');
  cleanup();
  expect(hasUnsavedEdits(change)).toBe(true);
  editChange(tracker, change);
  press('Save');
  await expect.poll(browserDrafts).toEqual([]);

  await accept(tracker, tracker.open.value, (await stored()).changes[0]);
  const [{ target }] = (await stored()).changes;
  const entry = await call(routes.getEntry, { params: { uuid: target.book, uid: target.uid } });
  expect(entry.title_memo).toBe('Vex the Usurper');
});

async function aSceneCard() {
  const { call, tracker, stored } = await aCampaignChat();
  aBrowser();
  const params = { id: tracker.app.library.campaign.value.id };
  const fields = { title: 'Dusk', description: '', recap: 'They sail.', metadata: { messageCount: 1, entries: [] } };
  const scene = await call(routes.addScene, { params, body: { ...fields, source: aSource('a') } });
  const card = (shown) => <SceneCard tracker={tracker} open={tracker.open.value} scene={shown} />;
  const { rerender } = render(card(scene));
  return { tracker, scene, stored, showStored: async () => rerender(card((await stored()).scenes[0])) };
}

test('what is typed into a recap while it is being saved is kept, and is no conflict with that save', async () => {
  const { showStored } = await aSceneCard();
  press('Edit');
  type('Recap', 'They sink.');
  press('Save');
  type('Recap', 'They sink. Mara swims.');
  await expect.poll(() => document.querySelector('[aria-busy="true"]')).toBeNull();
  await showStored();
  expect([screen.getByLabelText('Recap').value, screen.queryByRole('status')]).toEqual([
    'They sink. Mara swims.',
    null,
  ]);
});

test("a scene's draft is deleted with the scene", async () => {
  const { tracker, scene } = await aSceneCard();
  press('Edit');
  type('Recap', 'They sink.');
  expect(browserDrafts()).toHaveLength(1);
  await removeBreak(tracker, tracker.open.value, scene);
  expect(browserDrafts()).toEqual([]);
});

test("a proposal's draft is dismissed with the proposal", async () => {
  const { tracker, change } = await aProposalBeingEdited();
  type('Title', 'Vex the Usurper');
  expect(browserDrafts()).toHaveLength(1);
  await decide(tracker, [change], 'dismiss');
  expect(browserDrafts()).toEqual([]);
});

test('a proposal is not accepted without its unsaved edits', async () => {
  const { call, tracker, stored } = await aCampaignChat();
  aBrowser();
  const params = { id: tracker.app.library.campaign.value.id };
  const drafts = [
    aGeneratedEntry(),
    aGeneratedEntry({ title: 'The bell', keywords: ['bell', 'belfry', 'toll', 'chime', 'peal', 'clapper'] }),
  ];
  const proposals = drafts.map((draft) => ({ kind: 'new', draft, target: null, source: null }));
  const [edited] = await call(routes.addChanges, { params, body: { proposals } });
  editChange(tracker, edited);
  type('Title', 'Vex the Usurper');
  cleanup();
  await expect.poll(() => pendingChanges(tracker.open.value)).toHaveLength(2);
  render(<Review tracker={tracker} open={tracker.open.value} />);
  expect(screen.getAllByRole('button', { name: 'Accept' }).map(({ disabled }) => disabled)).toEqual([true, false]);
  press('Accept all');
  await expect.poll(async () => (await stored()).changes.map(({ status }) => status)).toEqual(['proposed', 'applied']);
});

test("a proposed entry's keywords may be parted by Chinese commas", async () => {
  const { stored } = await aProposalBeingEdited();
  type('Primary Keywords', '黑塔，铁面、篡位者，阴谋, 王冠，密道');
  press('Save');
  await expect
    .poll(async () => (await stored()).changes[0].draft.keywords.join(' '))
    .toBe('黑塔 铁面 篡位者 阴谋 王冠 密道');
});
