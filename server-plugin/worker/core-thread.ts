// The entry of an account's worker thread. It runs the core, and holds the database and its lock.
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import type { CoreResponse, RequestBody } from '../../shared/core/routing/messages';
import { Account } from '../accounts/account';
import { loadDriver } from '../drivers/load-driver';
import { guarded } from '../host/log';
import type { ToHost, ToWorker, WorkerData } from './messages';
import { StreamLink } from './stream-link';

const host = parentPort as MessagePort;
const { folder, cancellations } = workerData as WorkerData;
const post = (message: ToHost, transfer?: ArrayBuffer[]) => host.postMessage(message, transfer);
const streams = new StreamLink(post);
const callers = new Map<number, AbortController>();
const events = {
  listenerCount: 0,
  send: (name, payload) => post({ type: 'event', name, payload }),
} satisfies Account['ports']['events'];
let cancelledJobs: readonly string[] = [];

function isCancelled(jobId: string): boolean {
  for (let next = receiveMessageOnPort(cancellations); next; next = receiveMessageOnPort(cancellations)) {
    cancelledJobs = next.message;
  }
  return cancelledJobs.includes(jobId);
}

const account = new Account(folder, await loadDriver(), { events, isCancelled });

/** Bytes that fill a buffer of their own, which can be handed to another thread without a copy. */
function transferable(body: string | Uint8Array): Uint8Array<ArrayBuffer> {
  if (typeof body === 'string') return new TextEncoder().encode(body);
  return body.byteLength === body.buffer.byteLength ? (body as Uint8Array<ArrayBuffer>) : new Uint8Array(body);
}

function respond(id: number, { body, ...response }: CoreResponse): void {
  if (body instanceof ReadableStream) {
    streams.send(id, body);
    post({ type: 'response', id, response, body: undefined });
  } else if (response.kind === 'error') post({ type: 'response', id, response, body });
  else {
    const bytes = transferable(body);
    post({ type: 'response', id, response, body: bytes }, [bytes.buffer]);
  }
}

async function handle({ id, request, body }: Extract<ToWorker, { type: 'request' }>): Promise<void> {
  const caller = new AbortController();
  callers.set(id, caller);
  const hasContent = body?.kind === 'file' || body?.kind === 'json-text';
  const whole = (hasContent ? { ...body, content: streams.receive(id) } : body) as RequestBody | undefined;
  respond(id, await account.core.handle({ ...request, body: whole }, caller.signal));
  streams.stopReceiving(id);
  callers.delete(id);
}

host.on('message', (message: Exclude<ToWorker, { type: 'cancelled' }>) => {
  if (message.type === 'request' || message.type === 'chunk' || message.type === 'end')
    post({ type: 'working', id: message.id });
  if (message.type === 'request') void handle(message);
  else if (message.type === 'disconnected') callers.get(message.id)?.abort();
  else if (message.type === 'listeners') events.listenerCount = message.count;
  else if (message.type === 'close') {
    guarded('closing a library', () => account.close());
    // In a worker this ends only the thread.
    process.exit();
  } else streams.onMessage(message);
});
