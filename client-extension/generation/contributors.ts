import { errorMessage } from '../../shared/errors/error-message';
import type { Entry } from '../../shared/lore/entry';
import { warnOnce } from '../host/page/toasts';
import { t } from '../host/translate';
import type { Contributor, Generation, PromptAddition } from './generation-api';
import { withTimeout } from './with-timeout';

const PASSAGES_MS = 1000;

/** Asks the features what they add to a turn, and goes on without any that fails or is slow. */
export class Contributors {
  readonly #all = new Set<Contributor>();

  add(contributor: Contributor, signal: AbortSignal): void {
    this.#all.add(contributor);
    signal.addEventListener('abort', () => this.#all.delete(contributor));
  }

  get loaded(): boolean {
    return this.#ask((contributor) => contributor.loaded?.()).every(Boolean);
  }

  async ready(): Promise<void> {
    await Promise.allSettled([...this.#all].map(async (contributor) => contributor.ready?.()));
  }

  overrides(generation: Generation): Map<string, readonly Entry[]> {
    const merged = new Map<string, readonly Entry[]>();
    for (const byBook of this.#ask((contributor) => contributor.overrides?.(generation))) {
      for (const [uuid, entries] of byBook) merged.set(uuid, merged.get(uuid)?.concat(entries) ?? entries);
    }
    return merged;
  }

  scene(generation: Generation): string {
    return this.#ask((contributor) => contributor.scene?.(generation)).join('\n');
  }

  async passages(generation: Generation): Promise<PromptAddition[]> {
    const answers = [...this.#all].map((contributor) =>
      withTimeout(PASSAGES_MS, (signal) => contributor.additions?.(generation, signal)).catch((error) =>
        tell(contributor, error),
      ),
    );
    return (await Promise.all(answers)).flatMap((passages) => passages ?? []);
  }

  #ask<Answer>(question: (contributor: Contributor) => Answer | undefined): Answer[] {
    return [...this.#all].flatMap((contributor) => {
      try {
        const answer = question(contributor);
        return answer === undefined ? [] : [answer];
      } catch (error) {
        return tell(contributor, error) ?? [];
      }
    });
  }
}

function tell({ name }: Contributor, error: unknown): undefined {
  warnOnce(`contributor ${name}`, t`The message went out without ${name}: ${errorMessage(error)}`);
}
