/** @jsxImportSource preact */
import '../../../support/document';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { EntryPicker } from '../../../../client-extension/features/fragments/manage/entry-picker';

vi.mock('../../../../client-extension/features/fragments/scope-entries', () => ({
  booksOf: () => [],
  entriesOf: async () => [
    { bookUuid: 'town', uid: 1, title_memo: 'The inn', key: ['Café'], requiredCertainty: null },
    { bookUuid: 'town', uid: 2, title_memo: 'The killer', key: ['cafe owner'], requiredCertainty: 'complete' },
    { bookUuid: 'town', uid: 3, title_memo: 'The mill', key: [], requiredCertainty: null },
  ],
}));
vi.stubGlobal('SillyTavern', {
  getContext: () => ({ t: (strings, ...values) => String.raw({ raw: strings }, ...values) }),
});
afterEach(cleanup);

test.each([
  [false, ['The inn']],
  [true, ['The inn', 'The killer']],
])('an entry is found by its key, and with spoilers %s the suggestions are %j', async (showsSpoilers, titles) => {
  const onChange = vi.fn();
  render(<EntryPicker store={{}} value={null} showsSpoilers={showsSpoilers} onChange={onChange} />);
  fireEvent.input(screen.getByRole('searchbox'), { target: { value: 'cafe' } });
  const buttons = await screen.findAllByRole('button', {}, { timeout: 30_000 });
  expect(buttons.map(({ textContent }) => textContent)).toEqual(titles);
  fireEvent.click(buttons[0]);
  expect(onChange).toHaveBeenCalledWith({ bookUuid: 'town', uid: 1 });
});
