/** @jsxImportSource preact */
import '../../support/translation';
import '../../support/document';
import { signal } from '@preact/signals';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { EntryLink } from '../../../client-extension/features/checkup/entry-link';
import { ReportView } from '../../../client-extension/features/checkup/findings/report-view';
import { ReplayChart } from '../../../client-extension/features/checkup/replay/replay-chart';
import { IndexedBook } from '../../../shared/engine/indexed-book';
import { newEntry } from '../../../shared/lore/entry';

vi.mock('../../../client-extension/features/checkup/findings/checkup-cache', () => ({
  useReport: (checkup) => checkup.report,
}));
vi.mock('../../../client-extension/host/translate', () => ({ t: String.raw }));

afterEach(cleanup);

const aBook = (id) =>
  new IndexedBook({ id, name: 'Harbour', native: false }, [
    newEntry(1, { title_memo: 'The ferryman did it', requiredCertainty: 'confirmed' }),
  ]);

test('the findings of a book with waiting entries are shown only when the user asks', () => {
  const findings = [{ uid: 1, code: 'no-keys', severity: 'error', message: 'It has no keys.' }];
  const checkup = { report: { book: aBook('checked'), findings }, error: signal(), fixed: signal([]) };
  render(<ReportView checkup={checkup} />);
  expect(document.body.textContent).not.toMatch(/did it|no keys/);
  fireEvent.click(screen.getByText('Show me everything'));
  expect(document.body.textContent).toMatch(/did it.*no keys/);
});

test("a replay's link does not name a waiting entry", () => {
  render(<EntryLink candidate={aBook('replayed').get(1)} />);
  expect(document.body.textContent).toBe('An entry that waits for a fragment');
});

test("a replay's search does not tell what a waiting entry's title says", () => {
  const timelines = [{ candidate: aBook('searched').get(1), fired: [0], cut: [] }];
  render(<ReplayChart replayed={{ timelines, replies: [{ messageId: 0, fired: 1, cut: 0 }], messages: [] }} />);
  expect(screen.getAllByRole('listitem')).toHaveLength(1);
  fireEvent.input(screen.getByRole('searchbox'), { target: { value: 'ferryman' } });
  expect(screen.queryAllByRole('listitem')).toHaveLength(0);
});
