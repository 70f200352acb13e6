import type { NativeEntry } from '../../../../shared/lore/native-entry';
import { extensionPrompts } from '../../prompt/extension-prompts';

/** A `visible` generation is any that is neither a quiet (background) one nor a dry run. */
type Kind = 'visible' | 'quiet' | 'dry';

interface OpenGeneration<Handler> {
  readonly handler: Handler | undefined;
  readonly kind: Kind;
  /** SillyTavern's quiet prompt object, as it was when this generation was last known not to be scanning. */
  quietPrompt: unknown;
  /** Whether SillyTavern has loaded the books for this generation's scan. */
  scanning: boolean;
  /** Whether its scan has certainly been seen, so that any further scan is someone else's. */
  scanned?: boolean;
  /** The activated entries. Set when the scan is over, and only if it activated any. */
  activated?: readonly NativeEntry[];
  /** Whether any generation has ended since this one began. SillyTavern's event does not say which. */
  mayBeOver: boolean;
}

interface DryRun {
  readonly began: number;
  readonly quietPrompt: unknown;
  scanned: boolean;
}

/** A dry run that has built no prompt after this long has given up. */
const DRY_RUN_MS = 60_000;

/**
 * SillyTavern replaces this object just before and just after a generation's scan, which distinguishes that scan from
 * other loads of the books.
 */
const quietPrompt = () => extensionPrompts().QUIET_PROMPT;

/**
 * The generations that have begun and have not built their prompts, oldest first. There can be several: an interceptor
 * or a Quick Reply may run a quiet generation inside another. SillyTavern's events do not identify their generation, so
 * each is attributed to the latest one that has got far enough to emit it.
 */
export class OpenGenerations<Handler> {
  #generations: OpenGeneration<Handler>[] = [];
  /** The unfinished dry runs, including those that are not listed because a real generation is open. */
  #dryRuns: DryRun[] = [];

  get hasRealGeneration(): boolean {
    return this.#generations.some(({ kind, mayBeOver }) => kind !== 'dry' && !mayBeOver);
  }

  /** The generation whose scan is under way. */
  get scanning(): OpenGeneration<Handler> | undefined {
    return this.#generations.findLast(({ scanning, activated }) => scanning && !activated);
  }

  /** The latest real generation that has reached its scan, whose prompt is being built. */
  get building(): OpenGeneration<Handler> | undefined {
    return this.#generations.findLast(({ kind, scanning }) => kind !== 'dry' && scanning);
  }

  /** The generation that the next scan is likely to be for. */
  get awaitingScan(): OpenGeneration<Handler> | undefined {
    return this.#generations.findLast(({ activated, scanned }) => !activated && !scanned);
  }

  /** Whether a real generation is between its scan and its request. */
  get isBuildingPrompt(): boolean {
    return this.#generations.some(({ kind, scanning, mayBeOver }) => kind !== 'dry' && scanning && !mayBeOver);
  }

  onDryRunStarted(): void {
    this.#dryRuns.push({ began: Date.now(), quietPrompt: quietPrompt(), scanned: false });
  }

  start(kind: Kind, handler: Handler | undefined): void {
    const staysOpen = (generation: OpenGeneration<Handler>) =>
      generation.kind === 'visible' ? kind !== 'visible' : generation.kind === 'quiet' && !generation.mayBeOver;
    const started = { handler, kind, quietPrompt: quietPrompt(), scanning: false, mayBeOver: false };
    this.#generations = [...this.#generations.filter(staysOpen), started];
  }

  /** Call when SillyTavern loads its books. If the load is for a generation's scan, returns that generation. */
  onBooksLoaded(): OpenGeneration<Handler> | undefined {
    const generation = this.awaitingScan;
    if (!generation || generation.quietPrompt === quietPrompt()) return undefined;
    generation.scanning = true;
    if (generation.kind === 'dry') this.claimScanForDryRun();
    return generation;
  }

  /** Call for a scan that is no listed generation's. Returns whether it is that of a dry run which is not listed. */
  claimScanForDryRun(): boolean {
    const dryRun = this.#unfinishedDryRuns().find((one) => !one.scanned && one.quietPrompt !== quietPrompt());
    if (dryRun) dryRun.scanned = true;
    return dryRun !== undefined;
  }

  #unfinishedDryRuns(): DryRun[] {
    this.#dryRuns = this.#dryRuns.filter(({ began }) => Date.now() - began < DRY_RUN_MS);
    return this.#dryRuns;
  }

  /** Call at a scan's last pass. While a dry run overlaps a generation, the scan may have been either's. */
  onLastPass(): void {
    const generation = this.scanning;
    if (generation && this.#unfinishedDryRuns().length <= Number(generation.kind === 'dry')) generation.scanned = true;
  }

  /** Call when a prompt has been built. Removes and returns the generation that it was for. */
  close(dryRun: boolean): OpenGeneration<Handler> | undefined {
    if (dryRun) this.#dryRuns.shift();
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
