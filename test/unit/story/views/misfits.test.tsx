/** @jsxImportSource preact */
import '../../../support/translation';
import '../../../support/document';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { findChangesNow } from '../../../../client-extension/features/story/changes/find-changes';
import { Review } from '../../../../client-extension/features/story/changes/review';
import { storyContributor } from '../../../../client-extension/features/story/contributor';
import { EntryMark, EntrySection } from '../../../../client-extension/features/story/editor-views';
import { openDialog } from '../../../../client-extension/ui/dialogs/dialog';
import { routes } from '../../../../shared/contract/routes';
import { MARA } from '../builders';
import { aCampaignChat } from '../campaign-chat';

vi.mock('../../../../client-extension/ui/dialogs/dialog', () => ({ openDialog: vi.fn() }));
vi.mock('../../../../client-extension/host/models/ask-model', () => import('../../../support/fake-ask-model'));
afterEach(cleanup);

const REWRITTEN = 'Mara Voss runs the ferry. She thrives.';

/** The story has Mara drown, and the author then rewrites the sentence that this struck out. */
async function aRewrittenEntry(settings) {
  const played = await aCampaignChat(settings);
  const { call, chat, tracker, reply, asked, addCanon } = played;
  const { book, uid } = await addCanon(MARA);
  await reply('a');
  const search = findChangesNow(tracker);
  (await asked(1)).answer([{ title: 'Mara', content: 'Mara drowned.', outdated: ['She is alive and well.'] }]);
  await search;
  await call(routes.updateEntry, { params: { uuid: book, uid }, body: { content: REWRITTEN } });
  await tracker.app.library.refresh();
  vi.mocked(openDialog).mockImplementation(({ content }) => render(content(() => {})));
  return {
    ...played,
    entryProps: { tracker, book: { uuid: book }, entry: { uid } },
    inPrompt: () => storyContributor(tracker).overrides({ messages: chat, dryRun: false }).get(book)?.[0].content,
  };
}

function mend() {
  fireEvent.click(screen.getByRole('button', { name: 'Fix' }));
  fireEvent.click(screen.getByRole('checkbox', { name: 'She thrives.' }));
  fireEvent.click(screen.getByRole('button', { name: 'Save' }));
}

test('a change that no longer fits is flagged, stays out of the prompt and of canon, and can be mended', async () => {
  const { call, stored, toasts, entryProps, inPrompt } = await aRewrittenEntry({ skipReview: true });
  expect(inPrompt()).toBe(REWRITTEN);
  expect(toasts.at(-1)).toContain('"Mara Voss" no longer fits');
  const ids = (await stored()).changes.map(({ id }) => id);
  await expect(call(routes.promoteChanges, { body: { ids } })).rejects.toThrow('Fix the change first');

  const mark = render(<EntryMark {...entryProps} />).container;
  render(<EntrySection {...entryProps} />);
  expect(mark.textContent).toBe('Fix change');
  mend();
  await expect.poll(inPrompt).toBe('Mara Voss runs the ferry.\nMara drowned.');
  await expect.poll(() => mark.textContent).toBe('Story’s version');
});

test('a proposal that no longer fits must be mended before it is accepted', async () => {
  const { tracker } = await aRewrittenEntry({});
  render(<Review tracker={tracker} open={await tracker.require()} />);
  const accept = screen.getByRole('button', { name: 'Accept' });
  expect(accept.disabled).toBe(true);
  mend();
  await expect.poll(() => accept.disabled).toBe(false);
});
