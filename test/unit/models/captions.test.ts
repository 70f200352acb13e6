import { expect, test, vi } from 'vitest';
import { imageReaders } from '../../../client-extension/host/models/captions';
import { host, stubCanvas } from './chat-completion-host';

vi.mock('../../../client-extension/host/context', async () => (await import('./chat-completion-host')).hostContext);

Object.assign(host, {
  extensionSettings: { caption: { source: 'multimodal', multimodal_api: 'koboldcpp' } },
  chatCompletionSettings: { openai_max_tokens: 8000, openai_max_context: 32_000 },
  getMultimodalCaption: vi.fn(),
});
stubCanvas();

const PROSE = 'A chart of a bay, drawn in brown ink on stained paper. '.repeat(8).trim();
const describeWith = (reader) => reader.read(new Blob(), { signal: new AbortController().signal });

test("the chat connection describes an image at the user's reply length, and a cut-off description is refused", async () => {
  const [, chat] = imageReaders();
  const answering = (finish_reason) => Response.json({ choices: [{ message: { content: PROSE }, finish_reason }] });
  vi.stubGlobal('fetch', vi.fn().mockResolvedValueOnce(answering('stop')).mockResolvedValueOnce(answering('length')));
  expect(await describeWith(chat)).toBe(PROSE);
  await expect(describeWith(chat)).rejects.toThrow('cut off at 8000 tokens');
});

test.each(['', ' ', '\n'])(
  'a description by Image Captioning that ends inside a sentence and %j is refused',
  async (end) => {
    const [captioning] = imageReaders();
    host.getMultimodalCaption
      .mockResolvedValueOnce(PROSE)
      .mockResolvedValueOnce(`${PROSE} In the corner stands a${end}`);
    expect(await describeWith(captioning)).toBe(PROSE);
    await expect(describeWith(captioning)).rejects.toThrow('probably cut off');
  },
);
