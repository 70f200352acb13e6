/** A set of listeners, each removed when its signal aborts. One that throws is logged, and the others still run. */
export class Listeners<Args extends unknown[] = []> {
  readonly #listeners = new Set<{ readonly listener: (...args: Args) => unknown }>();

  add(listener: (...args: Args) => unknown, signal: AbortSignal): void {
    if (signal.aborted) return;
    const registration = { listener };
    this.#listeners.add(registration);
    signal.addEventListener('abort', () => this.#listeners.delete(registration), { once: true });
  }

  /** Calls every listener synchronously, and resolves when all have finished. */
  async emit(...args: Args): Promise<void> {
    const calls = [...this.#listeners].map(async ({ listener }) => listener(...args));
    await Promise.all(calls.map((call) => call.catch((error) => console.error(error))));
  }
}
