import { expect, test, vi } from 'vitest';
import { pdfText } from '../../../../client-extension/features/fragments/upload/pdf-text';
import { MissingCMap, readPdfPages } from '../../../../client-extension/host/pdf';

vi.mock('../../../../client-extension/host/pdf', async (original) => ({
  ...(await original()),
  readPdfPages: vi.fn(),
}));

const named = (name) => Object.assign(new Error(), { name });

test.each([
  ['A character table', new MissingCMap('90ms-RKSJ-H')],
  ['pdf.js: Failed to fetch', new TypeError('Failed to fetch')],
  ['encrypted', named('PasswordException')],
  ['damaged', named('InvalidPDFException')],
])('a PDF that the page cannot read for the server is refused with its cause: %s', async (cause, error) => {
  readPdfPages.mockRejectedValue(error);
  await expect(pdfText(new Blob(), {})).rejects.toThrow(cause);
});
