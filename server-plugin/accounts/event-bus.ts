import type { EventName, Events } from '../../shared/contract/events';
import type { EventSink } from '../../shared/core/ports/ports';
import { guarded } from '../host/log';

export interface Listener {
  onEvent(name: EventName, payload: unknown): void;
  /** Called when the plugin shuts down. */
  onClose(): void;
}

/** Passes the events of one account's core to its open event streams. */
export class EventBus implements EventSink {
  readonly #listeners = new Set<Listener>();
  readonly #onCountChanged: (count: number) => void;

  constructor(onCountChanged: (count: number) => void = () => {}) {
    this.#onCountChanged = onCountChanged;
  }

  get listenerCount(): number {
    return this.#listeners.size;
  }

  /** Returns the function that stops listening. */
  listen(listener: Listener): () => void {
    this.#listeners.add(listener);
    this.#onCountChanged(this.listenerCount);
    return () => {
      this.#listeners.delete(listener);
      this.#onCountChanged(this.listenerCount);
    };
  }

  send<Name extends EventName>(name: Name, payload: Events[Name]): void {
    for (const listener of this.#listeners) guarded(`sending ${name}`, () => listener.onEvent(name, payload));
  }

  close(): void {
    for (const listener of this.#listeners) listener.onClose();
    this.#listeners.clear();
  }
}
