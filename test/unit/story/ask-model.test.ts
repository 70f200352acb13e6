import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { askModel } from '../../../client-extension/host/models/ask-model';

const host = vi.hoisted(() => ({
  onlineStatus: '',
  mainApi: 'openai',
  extensionSettings: {},
  chatCompletionSettings: { openai_max_tokens: 50 },
  getChatCompletionModel: () => 'model',
  getRequestHeaders: () => ({}),
  extractMessageFromData: ({ text }) => text,
  t: (strings, ...values) => String.raw({ raw: strings }, ...values),
  createGenerationParameters: async (settings, _model, _type, messages) => ({
    generate_data: { messages, max_tokens: settings.openai_max_tokens, stop: ['\n'] },
  }),
}));
vi.mock('../../../client-extension/host/context', () => ({ context: () => host, hostModule: async () => host }));

const QUESTION = { system: '', prompt: 'Who is {{char}}?', replyTokens: 900 };
const answering = (body) =>
  vi.stubGlobal(
    'fetch',
    vi.fn(async () => Response.json(body)),
  );
const neverAnswering = () =>
  vi.stubGlobal('fetch', (_url, { signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject)));

beforeEach(() => {
  host.onlineStatus = 'Valid';
});

test("a question has its own reply length and no live macro, and the user's settings stay as they were", async () => {
  answering({ text: '<think>Hm.</think> Marlow.' });
  expect(await askModel(QUESTION)).toBe('Marlow.');
  expect(JSON.parse(vi.mocked(fetch).mock.calls[0][1].body)).toEqual({
    messages: [{ role: 'user', content: 'Who is {\u200b{char}}?' }],
    max_tokens: 900,
  });
  expect(host.chatCompletionSettings.openai_max_tokens).toBe(50);
});

test.each([
  ['rate-limit', { error: { message: 'Too Many Requests' } }],
  ['rate-limit', { error: true, status: 429, response: 'Slow down.' }],
  ['failed', { error: { message: 'Unauthorized' } }],
  ['empty', { text: '<think>And so, and so, and' }],
])('the error is of kind "%s" where the host answers %j', async (kind, body) => {
  answering(body);
  await expect(askModel(QUESTION)).rejects.toMatchObject({ kind });
});

test('with no connection nothing is sent', async () => {
  answering({ text: 'Marlow.' });
  host.onlineStatus = 'no_connection';
  await expect(askModel(QUESTION)).rejects.toMatchObject({ kind: 'not-connected' });
  expect(fetch).not.toHaveBeenCalled();
});

test('a model that never answers times out, and a cancelled call gives the reason that it was cancelled for', async () => {
  neverAnswering();
  await expect(askModel(QUESTION, { timeoutMs: 100 })).rejects.toMatchObject({ kind: 'timeout' });
  const signal = AbortSignal.timeout(100);
  expect(await askModel(QUESTION, { signal }).catch((error) => error)).toBe(signal.reason);
});

test("a background call is not made again and again between the generations of a group's auto mode", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const listeners = new Set();
  let generating = false;
  Object.assign(host, {
    isGenerating: () => generating,
    eventTypes: { GENERATION_AFTER_COMMANDS: 'begun' },
    eventSource: {
      on: (_, listener) => listeners.add(listener),
      removeListener: (_, listener) => listeners.delete(listener),
    },
  });
  neverAnswering();
  const calls = vi.spyOn(globalThis, 'fetch');
  const answer = askModel(QUESTION, { background: true });
  for (let generation = 0; generation < 20; generation++) {
    await vi.advanceTimersByTimeAsync(5000);
    generating = true;
    for (const listener of listeners) listener('normal', {}, false);
    await vi.advanceTimersByTimeAsync(5000);
    generating = false;
  }
  expect(calls).toHaveBeenCalledTimes(2);

  answering({ text: 'Marlow.' });
  await vi.advanceTimersByTimeAsync(15_000);
  expect(await answer).toBe('Marlow.');
});
