import type { EventName, Events } from '../../shared/contract/events';
import { guarded } from '../host/log';

export interface Listener {
  hear(name: EventName, payload: unknown): void;
  /** The plugin is shutting down. */
  end(): void;
}

/** One account's events. To tell of a stored change, use `account.announce`, which waits for the commit. */
export class EventBus {
  readonly #listeners = new Set<Listener>();

  /** How many event streams are open. */
  get listenerCount(): number {
    return this.#listeners.size;
  }

  /** Returns the function that stops listening. */
  listen(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  send<Name extends EventName>(name: Name, payload: Events[Name]): void {
    for (const listener of this.#listeners) guarded(`sending ${name}`, () => listener.hear(name, payload));
  }

  close(): void {
    for (const listener of this.#listeners) listener.end();
    this.#listeners.clear();
  }
}
