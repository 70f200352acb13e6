import { CANCELLED, type JobStage } from '../../contract/jobs';
import { Refusal } from '../../errors/refusal';
import type { Ports } from './ports';

const REPORT_EVERY_MS = 100;

/**
 * Tells a request's caller how far the work is, and stops the work if the caller has cancelled. It stops by throwing,
 * which rolls the transaction back, so use it only before anything is stored for good. Without an id it does nothing.
 */
export class Job {
  readonly #ports: Pick<Ports, 'events' | 'isCancelled' | 'now'>;
  readonly #id: string | undefined;
  #stage: JobStage | undefined;
  #reportedAt = 0;

  constructor(ports: Pick<Ports, 'events' | 'isCancelled' | 'now'>, id?: string) {
    this.#ports = ports;
    this.#id = id;
  }

  /** Cheap enough to call for every row: within one stage, most calls are skipped. */
  report(stage: JobStage, fraction: number | null = null): void {
    if (this.#id === undefined) return;
    const now = this.#ports.now();
    if (stage === this.#stage && Math.abs(now - this.#reportedAt) < REPORT_EVERY_MS) return;
    this.#stage = stage;
    this.#reportedAt = now;
    this.#ports.events.send('job.progress', { jobId: this.#id, stage, fraction });
    this.throwIfCancelled();
  }

  /** Yields each item with its index, and reports how many have been taken. */
  *each<Item>(stage: JobStage, items: readonly Item[]): Generator<[Item, number]> {
    for (const [index, item] of items.entries()) {
      this.report(stage, index / items.length);
      yield [item, index];
    }
  }

  throwIfCancelled(): void {
    if (this.#id === undefined || !this.#ports.isCancelled(this.#id)) return;
    throw new Refusal('conflict', 'This was cancelled, and nothing was changed.', { code: CANCELLED });
  }
}
