import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { askModel } from '../../../client-extension/host/models/ask-model';
import { host } from './chat-completion-host';

vi.mock('../../../client-extension/host/context', async () => (await import('./chat-completion-host')).hostContext);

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
  host.chatCompletionSettings = { openai_max_tokens: 50, openai_max_context: 8192 };
});

test("a question has its own reply length and no live macro, and the user's settings stay as they were", async () => {
  answering({ text: '<think>Hm.</think> Marlow.' });
  expect(await askModel(QUESTION)).toBe('Marlow.');
  expect(JSON.parse(vi.mocked(fetch).mock.calls[0][1].body)).toEqual({
    messages: [{ role: 'user', content: 'Who is {\u200b{char}}?' }],
    max_tokens: 2000,
    enable_web_search: false,
    request_images: false,
  });
  expect(host.chatCompletionSettings.openai_max_tokens).toBe(50);
});

test.each([
  { user: 300, context: 8192, asked: 2000 },
  { user: 16_000, context: 128_000, asked: 16_000 },
  { user: 16_000, context: 8192, asked: 8085 },
  { user: 300, context: 512, asked: 900 },
])('a reply length of $user in a context of $context becomes $asked', async ({ user, context, asked }) => {
  host.chatCompletionSettings = { openai_max_tokens: user, openai_max_context: context };
  answering({ text: 'Marlow.' });
  await askModel(QUESTION);
  expect(JSON.parse(vi.mocked(fetch).mock.calls[0][1].body).max_tokens).toBe(asked);
});

test.each([
  ['cut-off', { text: 'Marlow is', choices: [{ finish_reason: 'length' }] }],
  ['cut-off', { text: '', choices: [{ finish_reason: 'length' }] }],
  ['cut-off', { text: 'Marlow is', choices: [{ finish_reason: 'content_filter' }] }],
  ['cut-off', { text: 'Marlow is', choices: [{ finish_reason: 'model_length' }] }],
  ['cut-off', { text: 'Marlow is', finish_reason: 'MAX_TOKENS' }],
  ['cut-off', { text: 'Marlow is', stopped_limit: true }],
  ['rate-limit', { error: { type: 'rate_limit_reached_error', message: 'Slow down.' } }],
  ['rate-limit', { error: { message: 'Too Many Requests' } }],
  ['rate-limit', { error: true, status: 429, response: 'Slow down.' }],
  ['failed', { error: { message: 'Unauthorized' } }],
  ['empty', { text: '<think>And so, and so, and' }],
])('the error is of kind "%s" where the host answers %j', async (kind, body) => {
  answering(body);
  await expect(askModel(QUESTION)).rejects.toMatchObject({ kind });
});

test.each(['stop', 'eos', 'eos_token', 'end_turn', 'stop_sequence', 'word', 'COMPLETE'])(
  'a long answer that ends with the reason "%s" is whole',
  async (finish_reason) => {
    const text = 'Marlow rows.'.repeat(600);
    answering({ text, choices: [{ finish_reason }] });
    expect(await askModel(QUESTION)).toBe(text);
  },
);

test('an answer that fills its length is cut off, where the backend gives no reason', async () => {
  answering({ text: 'Marlow rows.'.repeat(600) });
  await expect(askModel(QUESTION)).rejects.toThrow('cut off at 2000 tokens');
});

test.each([
  ['cut-off', ''],
  ['cut-off', 'data: {"delta":{"stop_reason":"refusal"}}'],
  ['rate-limit', 'data: {"error":{"type":"rate_limit_error","message":"Slow down."}}'],
])('the error is of kind "%s" where a stream from Claude ends with %j', async (kind, end) => {
  host.chatCompletionSettings.source = 'claude';
  vi.stubGlobal('fetch', async () => new Response(`data: {"delta":{"text":"Marlow is"}}\n\n${end}`));
  await expect(askModel(QUESTION)).rejects.toMatchObject({ kind });
});

test.each(['MAX_TOKENS', 'SAFETY', 'RECITATION', 'LANGUAGE', 'OTHER'])(
  'an answer that Gemini ends with %s is cut off',
  async (finishReason) => {
    host.chatCompletionSettings.source = 'makersuite';
    const event = { candidates: [{ content: { parts: [{ text: 'Marlow is' }] }, finishReason }] };
    vi.stubGlobal('fetch', async () => new Response(`data: ${JSON.stringify(event)}`));
    await expect(askModel(QUESTION)).rejects.toMatchObject({ kind: 'cut-off' });
  },
);

test('two calls run at once, and one that waits can be cancelled without ever being sent', async () => {
  const answers = [];
  vi.stubGlobal('fetch', () => new Promise((resolve) => answers.push(() => resolve(Response.json({ text: 'Yes.' })))));
  const running = [askModel(QUESTION), askModel(QUESTION)];
  await expect.poll(() => answers.length).toBe(2);
  const signal = AbortSignal.timeout(100);
  expect(await askModel(QUESTION, { signal }).catch((error) => error)).toBe(signal.reason);
  for (const answer of answers) answer();
  expect(await Promise.all(running)).toEqual(['Yes.', 'Yes.']);
  expect(answers).toHaveLength(2);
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
