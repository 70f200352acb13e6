/** @jsxImportSource preact */
import '../../../support/translation';
import '../../../support/document';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { GenerateTool, generateFromChat } from '../../../../client-extension/features/story/generate/generate-dialog';
import { openDialog } from '../../../../client-extension/ui/dialogs/dialog';
import { routes } from '../../../../shared/contract/routes';
import { VEX } from '../builders';
import { aCampaignChat } from '../campaign-chat';

vi.mock('../../../../client-extension/ui/dialogs/dialog', () => ({ openDialog: vi.fn() }));
vi.mock('../../../../client-extension/host/models/ask-model', () => import('../../../support/fake-ask-model'));
afterEach(cleanup);

test("the editor has an entry written into its own book, from that book's lore, and opens it", async () => {
  const { call, tracker, asked } = await aCampaignChat();
  const entries = [{ key: ['Mara'], content: 'Mara runs the ferry.' }];
  const book = await call(routes.createBook, { body: { name: 'Harbour', entries } });
  const { app } = tracker;
  await app.library.refresh();
  app.windowLocation = { value: undefined };
  vi.mocked(openDialog).mockImplementation(({ content }) => render(content(() => {})));

  render(<GenerateTool tracker={tracker} book={book} />);
  fireEvent.click(screen.getByRole('button', { name: 'Have the model write an entry' }));
  fireEvent.input(screen.getByLabelText('Focus'), { target: { value: 'His hold on Mara' } });
  fireEvent.submit(screen.getByLabelText('Focus').form);
  const question = await asked(1);
  question.answer(VEX);

  expect(question.prompt).toContain('Mara runs the ferry.');
  await expect.poll(() => app.windowLocation.value).toEqual({ tab: 'books', book: book.uuid, uid: 2 });
  const written = await call(routes.getEntry, { params: { uuid: book.uuid, uid: 2 } });
  expect(written).toMatchObject({ title_memo: VEX.title, content: VEX.content, key: VEX.keywords });
});

test('a short selection is the name of the entry to write, unless it is a sentence in any script', async () => {
  const { tracker } = await aCampaignChat();
  vi.mocked(openDialog).mockImplementation(({ content }) => render(content(() => {})));
  const nameFrom = (selected) => {
    cleanup();
    generateFromChat(tracker, 0, selected);
    return screen.getByLabelText('Name').value;
  };
  expect(['玛拉', 'Mara drowned.', '玛拉淹死了。', '“Mara drowned!”'].map(nameFrom)).toEqual(['玛拉', '', '', '']);
});
