import { vi } from 'vitest';

/** SillyTavern's context and modules, connected by Chat Completion. A test mocks `host/context` with `hostContext`. */
export const host = {
  onlineStatus: 'Valid',
  mainApi: 'openai',
  extensionSettings: {},
  chatCompletionSettings: { openai_max_tokens: 300, openai_max_context: 8192 },
  getChatCompletionModel: () => 'model',
  getRequestHeaders: () => ({}),
  extractMessageFromData: ({ text, choices }) => text ?? choices[0].message.content,
  t: String.raw,
  createGenerationParameters: async (settings, _model, _type, messages) => ({
    generate_data: {
      messages,
      chat_completion_source: settings.source,
      max_tokens: settings.openai_max_tokens,
      stop: ['\n'],
    },
  }),
};

export const hostContext = { context: () => host, hostModule: async () => host };

/** Lets the page draw any picture, which then comes out as this JPEG. */
export function stubCanvas(jpeg = Buffer.alloc(0)) {
  class Image {
    decode() {}
  }
  const toDataURL = () => `data:image/jpeg;base64,${jpeg.toString('base64')}`;
  const canvas = { getContext: () => ({ fillRect() {}, drawImage() {} }), toDataURL };
  vi.stubGlobal('Image', Image);
  vi.stubGlobal('document', { createElement: () => canvas });
}
