/** @jsxImportSource preact */
import '../../support/translation';
import '../../support/document';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { BudgetBar } from '../../../client-extension/features/record/budget-bar';
import { openLoreDialog } from '../../../client-extension/features/record/lore-dialog';
import { createSlots } from '../../../client-extension/slots';
import { openDialog } from '../../../client-extension/ui/dialogs/dialog';
import { aBook } from '../../support/engine';
import { PlayedChat } from '../../support/played-chat';

vi.mock('../../../client-extension/ui/dialogs/dialog', () => ({ openDialog: vi.fn() }));
vi.mock('../../../client-extension/host/lore/prompt-layout', () => ({
  promptLayout: () => ({
    afterRegex: (text) => text,
    closedBy: (place) => (place === 'depth' ? undefined : 'slot-off'),
  }),
}));

afterEach(cleanup);

/** Opens the lore dialog of the last reply, after these messages have been answered. */
async function openDialogAfter(book, ...said) {
  const chat = book instanceof PlayedChat ? book : new PlayedChat(book);
  for (const text of said) await chat.say(text);
  const host = { t: String.raw, chat: chat.messages, extensionSettings: {}, chatMetadata: {}, eventTypes: {} };
  vi.stubGlobal('SillyTavern', { getContext: () => host });
  const app = {
    slots: createSlots(),
    generation: { activeBooks: async () => [{ book: chat.book }] },
    windowLocation: { value: undefined },
    library: { activeBooks: { value: [] } },
  };
  const close = vi.fn();
  vi.mocked(openDialog).mockImplementation(({ content }) => render(content(close)));
  openLoreDialog(app, chat.messages.length - 1);
  await screen.findAllByRole('button', { name: /^Edit / }, { timeout: 30_000 });
  return { app, close };
}

const row = (title) => screen.getByText(title, { selector: 'strong' }).closest('li').textContent;
const anEntry = (title_memo, fields = {}) => ({ title_memo, key: [title_memo], ...fields });

test('an entry shows the group that it won and its roll', async () => {
  const ferry = anEntry('Ferry', { group: 'boats', insertion_order: 200, useProbability: true, probability: 80 });
  await openDialogAfter(aBook([ferry, anEntry('Barge', { group: 'boats' })]), 'The ferry or the barge?');
  expect(row('Ferry')).toContain(
    'Won the group “boats” among 2. The higher order decided. Rolled 50, needing 80 or less.',
  );
});

test('only an entry that the previous reply lacked is marked as new', async () => {
  await openDialogAfter(aBook([anEntry('Ferry'), anEntry('Bell')]), 'The ferry.', 'The ferry and the bell.');
  expect(screen.getByText('new').closest('li').textContent).toBe(row('Bell'));
});

test('the budget bar says what a book used of its budget, and what was cut', async () => {
  const entries = [anEntry('Ferry', { content: 'Six coin' }), anEntry('Bell', { content: 'one '.repeat(30) })];
  await openDialogAfter(aBook(entries, { token_budget: 10 }, 'Harbour'), 'The ferry and the bell.');
  expect(screen.getByText(/^Harbour: /).textContent).toBe('Harbour: 2 of 10 · 1 cut (about 30 tokens)');
});

test('the budget bar says how much of what was used was not sent', () => {
  vi.stubGlobal('SillyTavern', { getContext: () => ({ t: String.raw }) });
  const entries = [
    { book: 'harbour', tokens: 12 },
    { book: 'harbour', tokens: 30, unplaced: 'outlet-unused' },
  ];
  const books = [{ book: 'harbour', world: 'Harbour', limit: null, cut: 0, cutTokens: 0 }];
  render(<BudgetBar entries={entries} detail={{ budget: 100, books }} />);
  expect(screen.getByRole('img').getAttribute('aria-label')).toBe('42 of 100 tokens, 30 of them not sent');
  expect(screen.queryByText(/can pass the budget/)).toBeNull();
  render(<BudgetBar entries={entries} detail={{ budget: 40, books }} />);
  expect(screen.queryByText(/can pass the budget/)).not.toBeNull();
});

test('one click closes the dialog and opens the entry in the editor', async () => {
  const { app, close } = await openDialogAfter(aBook([anEntry('Bell'), anEntry('Ferry')], {}, 'Harbour'), 'The ferry.');
  fireEvent.click(screen.getByRole('button', { name: 'Edit Ferry' }));
  expect(close).toHaveBeenCalledOnce();
  expect(app.windowLocation.value).toEqual({ tab: 'books', book: 'Harbour', uid: 1 });
});

test("an entry of SillyTavern's own book opens in the same editor", async () => {
  const book = aBook([anEntry('Ferry')], {}, 'Quay');
  Object.assign(book.label, { native: true });
  const { app } = await openDialogAfter(book, 'The ferry.');
  fireEvent.click(screen.getByRole('button', { name: 'Edit Ferry' }));
  expect(app.windowLocation.value).toEqual({ tab: 'books', book: 'native:Quay', uid: 0 });
});

test('an entry that did not reach the model is listed apart, with the reason and the cure, and is not counted', async () => {
  const chat = Object.assign(new PlayedChat(aBook([anEntry('Ferry')])), { unplaced: 'slot-off' });
  await openDialogAfter(chat, 'The ferry.');
  const section = screen.getByText('Not in the prompt').closest('section').textContent;
  expect(section).toMatch(/Ferry.*“World Info \(before\)” is off.*Switch it on.*Move it to “At Depth 4 \(System\)”/);
  expect(screen.queryByText(/1 normal/)).toBeNull();

  fireEvent.click(screen.getByRole('tab', { name: 'Why not?' }));
  expect(row('Ferry')).toContain('“World Info (before)” is off');
  expect(screen.queryByText('injected')).toBeNull();
});
