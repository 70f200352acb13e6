/** Listeners that leave when their signal aborts. One that fails does not keep the news from the others. */
export class Listeners<Args extends unknown[] = []> {
  readonly #listeners = new Set<{ readonly listener: (...args: Args) => unknown }>();

  add(listener: (...args: Args) => unknown, until: AbortSignal): void {
    if (until.aborted) return;
    const registration = { listener };
    this.#listeners.add(registration);
    until.addEventListener('abort', () => this.#listeners.delete(registration), { once: true });
  }

  /** Calls each at once, and resolves when all have finished. */
  async emit(...args: Args): Promise<void> {
    const calls = [...this.#listeners].map(async ({ listener }) => listener(...args));
    await Promise.all(calls.map((call) => call.catch((error) => console.error(error))));
  }
}
