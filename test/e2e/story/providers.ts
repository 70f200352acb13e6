/** Scripted providers. Each refuses what its documentation says that it refuses, and answers in its own format. */
import { text as readText } from 'node:stream/consumers';
import { listen } from '../../support/host/loopback';

export interface ProviderScript {
  text: string;
  /** A provider that reports why its model stopped says `length`; any other writes on without end. */
  outcome: 'whole' | 'cut-off' | 'rate-limit';
  /** The bodies that arrived. */
  readonly requests: object[];
}

const CHARACTERS_PER_TOKEN = 4;

const json = (body, status = 200) => ({ status, body: JSON.stringify(body) });
const events = (...list) => ({
  status: 200,
  body: list.map((data) => `data: ${JSON.stringify(data)}\r\n\r\n`).join(''),
});
const refusal = (message) => json({ error: { type: 'invalid_request_error', message } }, 400);

/** The next `tokens` of the script's text, after as much of it as the prompt ends with. */
export function continuation({ text, outcome }: ProviderScript, prompt: string, tokens: number): string {
  const all = outcome === 'cut-off' ? text + ' And so it went on.'.repeat(1000) : text;
  const start = prompt.indexOf(text.slice(0, 40));
  const written = start < 0 ? '' : prompt.slice(start);
  return all.startsWith(written) ? all.slice(written.length, written.length + tokens * CHARACTERS_PER_TOKEN) : '';
}

function openAi(body, { text, outcome }) {
  if (body.model.startsWith('gpt-5')) {
    const unsupported = ['max_tokens', 'temperature', 'stop'].find((field) => field in body);
    if (unsupported) return refusal(`Unsupported parameter: '${unsupported}'`);
  }
  const finish_reason = outcome === 'cut-off' ? 'length' : 'stop';
  return json({ choices: [{ index: 0, message: { role: 'assistant', content: text }, finish_reason }] });
}

function claude(body, { text, outcome }) {
  if (!Number.isInteger(body.max_tokens)) return refusal('max_tokens: Field required');
  const stop_reason = outcome === 'cut-off' ? 'max_tokens' : 'end_turn';
  if (!body.stream) return json({ type: 'message', content: [{ type: 'text', text }], stop_reason });
  const delta = (fields) => ({ type: 'content_block_delta', index: 0, delta: fields });
  return events(
    { type: 'message_start', message: { content: [], stop_reason: null } },
    delta({ type: 'thinking_delta', thinking: 'Hm.' }),
    ...text.split(/(?<= )/).map((word) => delta({ type: 'text_delta', text: word })),
    { type: 'message_delta', delta: { stop_reason } },
    { type: 'message_stop' },
  );
}

function gemini(_body, { text, outcome }, path) {
  const finishReason = outcome === 'cut-off' ? 'MAX_TOKENS' : 'STOP';
  const answer = (part, end = {}) => ({ candidates: [{ content: { role: 'model', parts: [part] }, ...end }] });
  if (!path.includes('alt=sse')) return json(answer({ text }, { finishReason }));
  const thought = answer({ text: '{ Hm.', thought: true });
  return events(thought, answer({ text: text.slice(0, 50) }), answer({ text: text.slice(50) }, { finishReason }));
}

function ollama(_body, { text, outcome }) {
  return json({ response: text, done: true, done_reason: outcome === 'cut-off' ? 'length' : 'stop' });
}

function llamaCpp({ dry_sequence_breakers: breakers = [''] }, { text, outcome }) {
  if (!Array.isArray(breakers)) return refusal('dry_sequence_breakers must be a non-empty array of strings');
  return json({ content: text, stop: true, stop_type: outcome === 'cut-off' ? 'limit' : 'eos' });
}

function koboldAi({ prompt, max_length }, script) {
  if (max_length > 512) return json({ detail: { max_length: ['Must be less than or equal to 512.'] } }, 422);
  return json({ results: [{ text: continuation(script, prompt, max_length) }] });
}

const BY_PATH = {
  '/chat/completions': openAi,
  '/messages': claude,
  ':generateContent': gemini,
  ':streamGenerateContent': gemini,
  '/api/generate': ollama,
  '/completion': llamaCpp,
  '/api/v1/generate': koboldAi,
};

export async function startProviders() {
  const script: ProviderScript = { text: '', outcome: 'whole', requests: [] };
  function answer(path: string, raw: string) {
    const provider = Object.entries(BY_PATH).find(([end]) => path.split('?')[0].endsWith(end))?.[1];
    if (!provider) return json({}, 404);
    const body = JSON.parse(raw);
    script.requests.push(body);
    // The message does not name the cause, so only the status can.
    if (script.outcome === 'rate-limit') return json({ error: { message: 'Not now.' } }, 429);
    return provider(body, script, path);
  }
  const server = await listen(async (request, response) => {
    const { status, body } = answer(request.url ?? '', await readText(request));
    response.writeHead(status).end(body);
  });
  return Object.assign(script, server);
}
