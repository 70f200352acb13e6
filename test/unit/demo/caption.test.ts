import { expect, test, vi } from 'vitest';
import { imageReaders } from '../../../client-extension/host/models/captions';
import { stubCanvas } from '../models/chat-completion-host';
import { reply } from './script';

vi.mock(
  '../../../client-extension/host/context',
  async () => (await import('../models/chat-completion-host')).hostContext,
);

/** The start of a JPEG of 640 × 480: its first marker, a comment, and the frame's header. */
const JPEG = Buffer.from('ffd8 fffe0004ffc0 ffc0001108 01e0 0280 03'.replaceAll(' ', ''), 'hex');

test('the script describes a picture by its size, and says that it cannot see', async () => {
  stubCanvas(JPEG);
  vi.stubGlobal('fetch', async (_path, { body }) =>
    Response.json({ choices: [{ message: { content: await reply(JSON.parse(body).messages) } }] }),
  );
  const caption = await imageReaders()[0].read(new Blob(), { signal: new AbortController().signal });
  expect(caption).toMatch(/^A picture 640 pixels wide and 480 high\.\n\n.*a script cannot see/);
});
