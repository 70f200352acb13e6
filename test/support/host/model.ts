import type { IncomingMessage, ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { listen } from './loopback';

export interface PromptMessage {
  readonly role: string;
  readonly content: string | readonly { readonly type: string; readonly text?: string }[];
}

interface Body {
  readonly messages?: readonly PromptMessage[];
  readonly prompt?: string;
  readonly input?: string | readonly string[];
  readonly stream?: boolean;
}

/** A request for a completion, as it reached the model. */
export interface ModelRequest {
  /** When it arrived, as `Date.now()`. */
  readonly at: number;
  readonly raw: string;
  readonly body: Body;
  /** Empty under Text Completion. */
  readonly messages: readonly PromptMessage[];
  /** The whole prompt, under either kind of completion. */
  readonly text: string;
}

export interface ToolCall {
  readonly tool: string;
  readonly arguments: unknown;
}

type Reply = string | ToolCall;

/** What the model does. Assign to any of these in a test. */
export interface Script {
  /** A request for a caption is a completion too, with an `image_url` part in a message. */
  reply: Reply | ((request: ModelRequest) => Reply | Promise<Reply>);
  /** Nothing is answered until this resolves. */
  held: Promise<unknown> | undefined;
  /** Anything but 200 fails completions, embeddings and transcriptions. */
  status: number;
  embed: (text: string) => number[];
  transcript: string;
  readonly requests: ModelRequest[];
  /** Every text that was sent for embedding. */
  readonly embedded: string[];
}

export interface Model extends Script {
  readonly url: string;
  reset(): void;
  close(): Promise<void>;
}

/** Texts that share words come out close, which is all that a test of the plumbing needs. */
function bagOfWords(text: string): number[] {
  const slots = (text.toLowerCase().match(/\p{L}+/gu) ?? ['']).map((word) => crc32(word) % 256);
  return Array.from({ length: 256 }, (_, slot) => (slots.includes(slot) ? 1 : 0));
}

const defaultScript = (): Script => ({
  reply: 'The night goes on.',
  held: undefined,
  status: 200,
  embed: bagOfWords,
  transcript: 'A voice on an old recording.',
  requests: [],
  embedded: [],
});

export const textOf = ({ content }: PromptMessage): string =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('\n');

function parseRequest(raw: string): ModelRequest {
  const body: Body = JSON.parse(raw);
  const messages = body.messages ?? [];
  return { at: Date.now(), raw, body, messages, text: body.prompt ?? messages.map(textOf).join('\n') };
}

function sendJson(response: ServerResponse, body: unknown, status = 200): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function choiceFor(reply: Reply, request: ModelRequest): object {
  if (request.body.prompt !== undefined) return { index: 0, text: reply };
  const field = request.body.stream ? 'delta' : 'message';
  if (typeof reply === 'string') return { index: 0, [field]: { role: 'assistant', content: reply } };
  const called = { name: reply.tool, arguments: JSON.stringify(reply.arguments) };
  const call = { index: 0, id: `call-${request.at}`, type: 'function', function: called };
  return { index: 0, [field]: { role: 'assistant', content: '', tool_calls: [call] } };
}

function sendReply(response: ServerResponse, reply: Reply, request: ModelRequest): void {
  if (!request.body.stream) {
    sendJson(response, { choices: [choiceFor(reply, request)] });
    return;
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const piece of typeof reply === 'string' ? reply.split(/(?<= )/) : [reply]) {
    response.write(`data: ${JSON.stringify({ choices: [choiceFor(piece, request)] })}\n\n`);
  }
  response.end('data: [DONE]\n\n');
}

async function answer(script: Script, name: string, incoming: IncomingMessage, response: ServerResponse) {
  const route = incoming.url ?? '';
  const raw = await readText(incoming);
  if (route.endsWith('/models')) return sendJson(response, { data: [{ id: name }] });
  const request = route.endsWith('/completions') ? parseRequest(raw) : undefined;
  if (request) script.requests.push(request);
  await script.held;
  if (script.status !== 200) return sendJson(response, { error: { message: 'A scripted failure.' } }, script.status);
  if (request) {
    return sendReply(
      response,
      typeof script.reply === 'function' ? await script.reply(request) : script.reply,
      request,
    );
  }
  if (route.endsWith('/embeddings')) {
    const texts = [(JSON.parse(raw) as Body).input ?? []].flat();
    script.embedded.push(...texts);
    return sendJson(response, { data: texts.map((text, index) => ({ index, embedding: script.embed(text) })) });
  }
  if (/\/transcri(be|ptions)$/.test(route)) return sendJson(response, { text: script.transcript });
  sendJson(response, { error: { message: `The scripted model has no ${route}.` } }, 404);
}

/** An OpenAI-compatible server that gives scripted answers and records each request. */
export async function startModel(name: string, port?: number): Promise<Model> {
  const script = defaultScript();
  const { url, close } = await listen((request, response) => {
    answer(script, name, request, response).catch((error) =>
      sendJson(response, { error: { message: `${error}` } }, 500),
    );
  }, port);
  return Object.assign(script, { url, close, reset: () => void Object.assign(script, defaultScript()) });
}
