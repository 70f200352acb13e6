import type { EventName, Events } from '../../contract/events';
import type { Route } from '../../contract/route';
import type { Database } from '../db/database';
import { Job } from './job';
import type { CorePorts } from './ports';
import { Uploads } from './uploads';

/** Runs a step and logs its result as the request's answer, unless that request has been answered before. */
export type RunOnce = <Answer>(step: () => Answer) => Answer;

/** What every handler receives: one account's ports, with the parts that must follow its transactions. */
export class CoreContext {
  readonly ports: CorePorts;
  readonly uploads: Uploads;
  readonly job: Job;
  readonly #once: RunOnce;

  constructor(ports: CorePorts, jobId?: string, once: RunOnce = (step) => step()) {
    this.#once = once;
    this.ports = ports;
    this.uploads = new Uploads(ports);
    this.job = new Job(ports, jobId);
  }

  /** Read this again after an `await`, because a restore may have replaced the database meanwhile. */
  get db(): Database {
    return this.ports.database.open();
  }

  /** Every change to the library is made inside one of these steps. See `Ports.commit`. */
  async commit<Result>(step: () => Result, route?: Route): Promise<Result> {
    // Boxed, so that the home does not wait for a handler that the step has only started.
    const boxed = () => ({ result: step() });
    return (this.ports.commit ? await this.ports.commit(boxed, route) : boxed()).result;
  }

  /** The `commit` with which an asynchronous handler of a `stores: 'files'` route ends. Its result is the answer. */
  commitAnswer<Answer>(step: () => Answer): Promise<Answer> {
    return this.commit(() => this.#once(step));
  }

  /** The current time plus `offsetMs`, in the ISO form that is stored. */
  timestamp(offsetMs = 0): string {
    return new Date(this.ports.now() + offsetMs).toISOString();
  }

  /** Sends an event to the account's open tabs once the running transaction has committed. */
  announce<Name extends EventName>(name: Name, payload: Events[Name]): void {
    this.db.afterCommit(() => this.ports.events.send(name, payload));
  }
}
