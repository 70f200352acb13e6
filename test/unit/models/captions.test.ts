import { beforeEach, expect, test, vi } from 'vitest';
import { imageReaders } from '../../../client-extension/host/models/captions';

const host = vi.hoisted(() => ({
  onlineStatus: 'Valid',
  mainApi: 'openai',
  extensionSettings: { caption: { source: 'multimodal', multimodal_api: 'koboldcpp' } },
  chatCompletionSettings: { openai_max_tokens: 8000, openai_max_context: 32_000 },
  getChatCompletionModel: () => 'model',
  getRequestHeaders: () => ({}),
  extractMessageFromData: ({ choices }) => choices[0].message.content,
  t: (strings, ...values) => String.raw({ raw: strings }, ...values),
  createGenerationParameters: async (settings) => ({ generate_data: { max_tokens: settings.openai_max_tokens } }),
  getMultimodalCaption: vi.fn(),
}));
vi.mock('../../../client-extension/host/context', () => ({ context: () => host, hostModule: async () => host }));

const PROSE = 'A chart of a bay, drawn in brown ink on stained paper. '.repeat(8).trim();
const describeWith = (reader) => reader.read(new Blob(), { signal: new AbortController().signal });

beforeEach(() => {
  vi.stubGlobal(
    'Image',
    class {
      decode() {}
    },
  );
  const canvas = { getContext: () => ({ fillRect() {}, drawImage() {} }), toDataURL: () => 'data:image/jpeg;base64,' };
  vi.stubGlobal('document', { createElement: () => canvas });
});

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
