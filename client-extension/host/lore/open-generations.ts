import type { NativeEntry } from '../../../shared/lore/native-entry';
import { context } from '../context';

/** A `visible` generation is any that is neither a quiet (background) one nor a dry run. */
type Kind = 'visible' | 'quiet' | 'dry';

interface OpenGeneration<Handler> {
  readonly handler: Handler | undefined;
  readonly kind: Kind;
  /** SillyTavern's quiet prompt object, as it was when this generation was last known not to be scanning. */
  quietPrompt: unknown;
  /** Whether SillyTavern has loaded the books for this generation's scan. */
  scanning: boolean;
  /** The activated entries. Set when the scan is over, and only if it activated any. */
  activated?: readonly NativeEntry[];
  /** Whether any generation has ended since this one began. SillyTavern's event does not say which. */
  mayBeOver: boolean;
}

/** SillyTavern replaces this object just before each scan, which distinguishes a scan from other loads of the books. */
const quietPrompt = () => context<{ extensionPrompts: Record<string, unknown> }>().extensionPrompts.QUIET_PROMPT;

/**
 * The generations that have begun and have not built their prompts, oldest first. There can be several: an interceptor
 * or a Quick Reply may run a quiet generation inside another. SillyTavern's events do not identify their generation, so
 * each is attributed to the latest one that has got far enough to emit it.
 */
export class OpenGenerations<Handler> {
  #generations: OpenGeneration<Handler>[] = [];

  get hasRealGeneration(): boolean {
    return this.#generations.some(({ kind, mayBeOver }) => kind !== 'dry' && !mayBeOver);
  }

  /** The generation whose scan is under way. */
  get scanning(): OpenGeneration<Handler> | undefined {
    return this.#generations.findLast(({ scanning, activated }) => scanning && !activated);
  }

  start(kind: Kind, handler: Handler | undefined): void {
    const staysOpen = (generation: OpenGeneration<Handler>) =>
      generation.kind === 'visible' ? kind !== 'visible' : generation.kind === 'quiet' && !generation.mayBeOver;
    const started = { handler, kind, quietPrompt: quietPrompt(), scanning: false, mayBeOver: false };
    this.#generations = [...this.#generations.filter(staysOpen), started];
  }

  /** Call when SillyTavern loads its books. If the load is for a scan, returns that generation's handler. */
  onBooksLoaded(): Handler | undefined {
    const generation = this.#generations.findLast(({ activated }) => !activated);
    if (!generation || generation.quietPrompt === quietPrompt()) return undefined;
    generation.scanning = true;
    return generation.handler;
  }

  /** Call when a prompt has been built. Removes and returns the generation that it was for. */
  close(dryRun: boolean): OpenGeneration<Handler> | undefined {
    const candidates = this.#generations.filter(({ kind }) => (kind === 'dry') === dryRun);
    const closed = candidates.findLast(({ scanning }) => scanning) ?? candidates.at(-1);
    if (!closed) return undefined;
    this.#generations = this.#generations.filter((generation) => generation !== closed);
    for (const generation of this.#generations) generation.quietPrompt = quietPrompt();
    return closed;
  }

  /**
   * Call on `GENERATION_ENDED`. An aborted generation builds no prompt, and its end looks the same as that of another
   * extension's generation, so every open one may be over.
   */
  onSomeGenerationEnded(): void {
    for (const generation of this.#generations)
      Object.assign(generation, { mayBeOver: true, quietPrompt: quietPrompt() });
  }

  clear(): void {
    this.#generations = [];
  }
}
