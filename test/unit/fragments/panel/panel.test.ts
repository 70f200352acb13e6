import '../../../support/document';
import { fireEvent, screen, waitFor } from '@testing-library/preact';
import { expect, onTestFinished, test, vi } from 'vitest';
import { askModel } from '../../../../client-extension/host/models/ask-model';
import { SOON } from '../../library/harbour';
import { aCampaignWithFragment } from './campaign-fragments';
import { openPanel, panel, shows } from './open-panel';
import { press } from './screen';

vi.mock('../../../../client-extension/host/models/ask-model', () => import('../../../support/fake-ask-model'));

async function anOpenPanel(tab) {
  askModel.mockReset();
  const setup = await aCampaignWithFragment();
  await setup.store.decipher(setup.fragment);
  await openPanel(setup.stores, tab);
  onTestFinished(() => fireEvent.keyDown(panel(), { key: 'Escape' }));
  return setup;
}

function ask(question) {
  const box = screen.getByLabelText('Ask the Lorekeeper');
  fireEvent.input(box, { target: { value: question } });
  fireEvent.keyDown(box, { key: 'Enter' });
}

test("keys pressed in the panel do not reach SillyTavern's hotkeys", async () => {
  await anOpenPanel('fragments');
  const hotkeys = vi.fn();
  document.addEventListener('keydown', hotkeys);
  onTestFinished(() => document.removeEventListener('keydown', hotkeys));
  fireEvent.keyDown(screen.getByRole('button', { name: 'Decipher' }), { key: 'ArrowRight' });
  expect(hotkeys).not.toHaveBeenCalled();
});

test('a question that is stopped keeps its passages, and can be asked again', async () => {
  await anOpenPanel('chat');
  askModel.mockImplementationOnce((_, { signal }) => new Promise((_, reject) => (signal.onabort = reject)));
  ask('Who is Oswin Thrale?');
  await waitFor(() => expect(askModel).toHaveBeenCalled(), SOON);
  await press('Stop');
  await shows(/No answer came.*sank the Marigold/);
  expect(screen.queryByRole('alert')).toBeNull();

  askModel.mockResolvedValueOnce('A wrecker [1].');
  await press('Ask again');
  await shows(/A wrecker/);
  await waitFor(() => expect(screen.getAllByText('Who is Oswin Thrale?')).toHaveLength(1), SOON);
});

test('an answer leaves the page when its source is resealed', async () => {
  const { reseal } = await anOpenPanel('chat');
  askModel.mockResolvedValueOnce('A wrecker [1].');
  ask('Who is Oswin Thrale?');
  await shows(/A wrecker/);
  await reseal();
  await shows(/none has been yet/);
  expect(panel().textContent).not.toContain('wrecker');
});

test('the names of a resealed fragment leave the map', async () => {
  const { reseal } = await anOpenPanel('map');
  await shows(/Marigold/);
  await reseal();
  await waitFor(() => expect(panel().querySelector('.rf-map-sealed')).not.toBeNull(), SOON);
  expect(panel().textContent).not.toContain('Marigold');
});

test("a chat with no campaign shows the world's own progress, and can join one from there", async () => {
  const { page } = await anOpenPanel('fragments');
  await page.library.bind(undefined);
  await shows(/no campaign.*0 of 9/);
  fireEvent.change(screen.getByLabelText('Campaign of this chat'), { target: { value: '1' } });
  await shows(/3 of 9/);
});

test('a turn taken on the map shows its discovery there', async () => {
  await anOpenPanel('map');
  const search = await screen.findByLabelText('Search the map', {}, SOON);
  fireEvent.input(search, { target: { value: 'Ledger' } });
  fireEvent.keyDown(search, { key: 'Enter' });
  await press('Decipher');
  await shows(/Discovery: now partial.*And so it was/);
});
