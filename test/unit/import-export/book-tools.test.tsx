/** @jsxImportSource preact */
import '../../support/document';
import '../../support/translation';
import { fireEvent, render, screen } from '@testing-library/preact';
import { expect, test, vi } from 'vitest';
import { BookTools } from '../../../client-extension/features/import-export/book-tools';
import { aHarbour } from '../library/harbour';

vi.mock('../../../client-extension/ui/dialogs/files', () => ({
  pickFiles: async () => [new File(['{"ent'], 'Harbour.json')],
}));
vi.mock('../../../client-extension/ui/dialogs/dialog', () => ({ openDialog: () => ({ closed: Promise.resolve() }) }));

test('an update that fails after its dialog was closed is reported in a toast', async () => {
  const { backend, library, book, toasts } = await aHarbour();
  const call = () => new Promise((_, reject) => setTimeout(reject, 10, new Error('The file is cut off.')));
  render(<BookTools app={{ backend: { ...backend, call }, library }} book={book} />);
  fireEvent.click(screen.getByRole('button', { name: 'Update from a file' }));
  await expect.poll(() => toasts).toEqual(['Harbour.json: The file is cut off.']);
});
