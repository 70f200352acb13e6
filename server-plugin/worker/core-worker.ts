import { type ChildProcess, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import v8 from 'node:v8';
import { noop, omit } from 'lodash-es';
import type { EventName } from '../../shared/contract/events';
import type { ByteStream } from '../../shared/core/ports/bytes';
import type { CoreRequest, CoreResponse } from '../../shared/core/routing/messages';
import { guarded } from '../host/log';
import type { ToHost, ToWorker } from './messages';
import { StreamLink } from './stream-link';

const MAX_HEAP_MB = 2048;

/** By default that of SillyTavern's own heap, which Node or the server's owner has fitted to the device. */
function heapLimitMb(): number {
  const hostMb = Math.floor(v8.getHeapStatistics().heap_size_limit / 2 ** 20);
  return Number(process.env.ROLEFORGE_MEMORY_MB) || Math.min(MAX_HEAP_MB, hostMb);
}

/** This flag would override the limit of every thread. */
const withoutHeapFlag = (options = '') => options.replace(/--max[-_]old[-_]space[-_]size\S*/g, '');

export interface WorkerFailure {
  /** `killed`: from outside, as a system does that is short of memory. The worker's last messages may then be lost. */
  readonly cause: 'out-of-memory' | 'killed' | 'error';
  readonly details: string;
}

export interface WorkerListener {
  onWorking(id: number): void;
  onResponse(id: number, response: CoreResponse): void;
  onEvent(name: EventName, payload: unknown): void;
  /** Comes after every message of the worker. `failure` is missing if it was closed. */
  onExit(failure: WorkerFailure | undefined): void;
}

function failureOfExit(code: number | null, signal: NodeJS.Signals | null): WorkerFailure | undefined {
  if (code === 0) return undefined;
  const details = `Its process ended with ${signal ?? `code ${code}`}.`;
  // V8 aborts when it has no memory left. Windows has no signals, and reports an abort as code 134.
  if (signal === 'SIGABRT' || code === 134) return { cause: 'out-of-memory', details };
  return { cause: signal === 'SIGKILL' ? 'killed' : 'error', details };
}

/** The process that runs one account's core, from its start to its exit. */
export class CoreWorker {
  readonly exited: Promise<void>;
  readonly #process: ChildProcess;
  readonly #streams = new StreamLink((message) => this.post(message));
  /** The long answer that is arriving. Its parts follow each other, and its `response` comes next. */
  #longBody: Uint8Array | undefined;
  #failure: WorkerFailure | undefined;

  constructor(entry: URL, folder: string, listener: WorkerListener) {
    this.#process = fork(fileURLToPath(entry), [folder, `${heapLimitMb()}`], {
      execArgv: [],
      env: { ...process.env, NODE_OPTIONS: withoutHeapFlag(process.env.NODE_OPTIONS) },
      serialization: 'advanced',
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    });
    this.#process.on('error', (error) => {
      this.#failure ??= { cause: 'error', details: error.message };
    });
    this.#process.on('message', (message: ToHost) =>
      guarded("reading a worker's message", () => this.#onMessage(message, listener)),
    );
    this.exited = new Promise((resolve) =>
      this.#process.once('close', (code, signal) => {
        this.#streams.close();
        guarded('replacing a worker', () => listener.onExit(this.#failure ?? failureOfExit(code, signal)));
        resolve();
      }),
    );
  }

  get isStreaming(): boolean {
    return !this.#streams.isIdle;
  }

  /** `upload` takes the place of the body's `content`. */
  request(id: number, { body, ...request }: CoreRequest, upload: ByteStream | undefined): void {
    this.post({ type: 'request', id, request, body: body && omit(body, 'content') });
    if (upload) this.#streams.send(id, upload);
  }

  /** A message to a worker that has just died is dropped: `onExit` follows. */
  post(message: ToWorker): void {
    if (this.#process.connected) this.#process.send(message, noop);
  }

  kill(): void {
    this.#process.kill('SIGKILL');
  }

  #onMessage(message: ToHost, listener: WorkerListener): void {
    if (message.type === 'event') listener.onEvent(message.name, message.payload);
    else if (message.type === 'working') listener.onWorking(message.id);
    else if (message.type === 'part') {
      this.#longBody ??= new Uint8Array(message.of);
      this.#longBody.set(message.bytes, message.at);
    } else if (message.type === 'response') {
      const { id, response, body = this.#longBody ?? this.#streams.receive(id) } = message;
      this.#longBody = undefined;
      this.#streams.stopSending(id);
      listener.onResponse(id, { ...response, body } as CoreResponse);
    } else if (message.type === 'failed') {
      const cause = message.code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'out-of-memory' : 'error';
      this.#failure = { cause, details: message.stack };
    } else this.#streams.onMessage(message);
  }
}
