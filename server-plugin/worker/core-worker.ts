import v8 from 'node:v8';
import { MessageChannel, Worker } from 'node:worker_threads';
import { omit } from 'lodash-es';
import type { EventName } from '../../shared/contract/events';
import type { ByteStream } from '../../shared/core/ports/bytes';
import type { CoreRequest, CoreResponse } from '../../shared/core/routing/messages';
import { guarded } from '../host/log';
import type { ToHost, ToWorker, WorkerData } from './messages';
import { StreamLink } from './stream-link';

const MAX_HEAP_MB = 2048;

/** Node fits the host's heap to the device's memory. Its flag `--max-old-space-size` overrides this in every thread. */
function heapLimitMb(): number {
  const hostMb = v8.getHeapStatistics().heap_size_limit / 2 ** 20;
  return Number(process.env.ROLEFORGE_MEMORY_MB) || Math.min(MAX_HEAP_MB, hostMb);
}

export interface WorkerListener {
  onWorking(id: number): void;
  onResponse(id: number, response: CoreResponse): void;
  onEvent(name: EventName, payload: unknown): void;
  /** Comes after every message that the worker sent. `error` is missing if it was closed. */
  onExit(error: NodeJS.ErrnoException | undefined): void;
}

/** One worker thread that runs an account's core, from its start to its exit. */
export class CoreWorker {
  readonly exited: Promise<void>;
  readonly #worker: Worker;
  readonly #cancellations = new MessageChannel();
  readonly #streams = new StreamLink((message, transfer) => this.#worker.postMessage(message, transfer));

  constructor(entry: URL, folder: string, listener: WorkerListener) {
    const workerData: WorkerData = { folder, cancellations: this.#cancellations.port2 };
    this.#worker = new Worker(entry, {
      workerData,
      transferList: [workerData.cancellations],
      resourceLimits: { maxOldGenerationSizeMb: heapLimitMb() },
    });
    let failure: Error | undefined;
    this.#worker.on('error', (error) => {
      failure = error;
    });
    this.#worker.on('message', (message) => guarded('hearing from a worker', () => this.#hear(message, listener)));
    this.exited = new Promise((resolve) =>
      this.#worker.once('exit', () => {
        this.#streams.close();
        guarded('replacing a worker', () => listener.onExit(failure));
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

  post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  setCancelledJobs(jobIds: readonly string[]): void {
    this.#cancellations.port1.postMessage(jobIds);
  }

  #hear(message: ToHost, listener: WorkerListener): void {
    if (message.type === 'event') listener.onEvent(message.name, message.payload);
    else if (message.type === 'working') listener.onWorking(message.id);
    else if (message.type === 'response') {
      const { id, response, body = this.#streams.receive(id) } = message;
      this.#streams.stopSending(id);
      listener.onResponse(id, { ...response, body } as CoreResponse);
    } else this.#streams.onMessage(message);
  }
}
