import type { JobStage } from '../../contract/jobs';
import { cancellation } from '../../errors/cancellation';
import type { CorePorts } from './ports';

const REPORT_EVERY_MS = 100;

interface Stage {
  readonly name: JobStage;
  readonly steps: number;
  done: number;
}

/**
 * Tells a request's caller how far the work is, and stops the work if the caller has cancelled. It stops by throwing,
 * which rolls the transaction back, so use it only before anything is stored for good. Without an id it does nothing.
 */
export class Job {
  readonly #ports: Pick<CorePorts, 'events' | 'isCancelled' | 'now'>;
  readonly #id: string | undefined;
  #stage: Stage | undefined;
  #reportedAt = 0;
  #isOneStage = false;

  constructor(ports: Pick<CorePorts, 'events' | 'isCancelled' | 'now'>, id?: string) {
    this.#ports = ports;
    this.#id = id;
  }

  /** Starts a stage. `steps` is how often `advance` will be called in it, if that is known. */
  begin(stage: JobStage, steps = 0): void {
    if (this.#isOneStage) return;
    this.#stage = { name: stage, steps, done: 0 };
    this.#report(this.#stage);
  }

  /** Runs work whose parts would each begin a stage, with one bar for all of their steps. */
  asOneStage<Result>(stage: JobStage, steps: number, work: () => Result): Result {
    this.begin(stage, steps);
    this.#isOneStage = true;
    try {
      return work();
    } finally {
      this.#isOneStage = false;
    }
  }

  /** Cheap enough to call for every row, since it reports only a few times a second. */
  advance(steps = 1): void {
    if (!this.#stage || this.#id === undefined) return;
    this.#stage.done += steps;
    if (Math.abs(this.#ports.now() - this.#reportedAt) >= REPORT_EVERY_MS) this.#report(this.#stage);
  }

  throwIfCancelled(): void {
    if (this.#id !== undefined && this.#ports.isCancelled(this.#id)) throw cancellation();
  }

  #report({ name, steps, done }: Stage): void {
    if (this.#id === undefined) return;
    this.#reportedAt = this.#ports.now();
    const fraction = steps > 0 ? Math.min(1, done / steps) : null;
    this.#ports.events.send('job.progress', { jobId: this.#id, stage: name, fraction });
    this.throwIfCancelled();
  }
}
