// The entry of the process that holds an account's worker thread, and passes its messages on.
//
// A thread alone would not protect SillyTavern: when one large allocation, such as a growing Map, passes a worker's
// memory limit, V8 aborts the whole process. A process alone could not hear of a cancel, or of SillyTavern's end, in mid-job.
import { MessageChannel, Worker } from 'node:worker_threads';
import { noop } from 'lodash-es';
import { keepLockFresh } from '../storage/owner-lock';
import { storagePaths } from '../storage/paths';
import type { ToHost, ToWorker, WorkerData } from './messages';

/** SillyTavern's thread copies each message whole, so a longer answer is sent in parts. */
const PART_BYTES = 2 ** 20;

const [folder = '', heapMb] = process.argv.slice(2);
const cancellations = new MessageChannel();
const thread = new Worker(new URL('core-thread.mjs', import.meta.url), {
  workerData: { folder, cancellations: cancellations.port2 } satisfies WorkerData,
  transferList: [cancellations.port2],
  resourceLimits: { maxOldGenerationSizeMb: Number(heapMb) },
});
keepLockFresh(storagePaths(folder).owner);

let lastSend: Promise<unknown> = Promise.resolve();

function send(message: ToHost): void {
  lastSend = lastSend.then(() => new Promise((resolve) => process.send?.(message, resolve)));
}

thread.on('message', (message: ToHost) => {
  if (message.type === 'response' && message.body instanceof Uint8Array && message.body.length > PART_BYTES) {
    const { id, body } = message;
    for (let at = 0; at < body.length; at += PART_BYTES) {
      send({ type: 'part', id, at, of: body.length, bytes: body.subarray(at, at + PART_BYTES) });
    }
    send({ ...message, body: undefined });
  } else send(message);
});
thread.on('error', ({ code, stack = '' }: NodeJS.ErrnoException) => send({ type: 'failed', code, stack }));
thread.on('exit', () => lastSend.then(() => process.exit()));

process.on('message', (message: ToWorker) => {
  if (message.type === 'cancelled') cancellations.port1.postMessage(message.jobIds);
  else thread.postMessage(message);
});
// SillyTavern was killed. Ending at once frees the library for its next start, and is as safe as any crash.
const end = () => process.kill(process.pid, 'SIGKILL');
process.on('disconnect', end);
// A request during SillyTavern's shutdown starts a process that loses its parent before it listens for that.
if (!process.connected) end();
// Ctrl+C reaches this process too. SillyTavern closes it in good order.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, noop);
