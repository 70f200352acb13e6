import { TRIGGERS, type Trigger } from '../../../shared/lore/entry';
import type { Message } from '../../../shared/lore/message';
import type { NativeEntry } from '../../../shared/lore/native-entry';
import { moveListener, onHostEvent } from '../events';
import { copyHostTimers, type HostTimers, restoreHostTimers } from './host-timers';
import { type ActiveNativeBook, type LoadedEntries, nativeKey, takeBooks } from './native-books';
import { OpenGenerations } from './open-generations';
import type { HostRequest } from './prompt-layout';

/** A generation that SillyTavern has begun. */
export interface HostGeneration {
  readonly trigger: Trigger;
  readonly dryRun: boolean;
  /**
   * The chat array that SillyTavern will scan, and changes both before and after the scan. `undefined` in a dry run.
   */
  readonly prepared: readonly Message[] | undefined;
}

/** What RoleForge's engine gets from SillyTavern when it takes over a scan. */
export interface TakeoverInput {
  readonly books: readonly ActiveNativeBook[];
  readonly timers: HostTimers | undefined;
  readonly budget: number;
}

/** One pass of a scan that the host runs itself. */
export interface HostPass {
  /** The entries activated so far. It is the same map in every pass of one scan. */
  readonly activated: ReadonlyMap<string, NativeEntry>;
  readonly all: readonly NativeEntry[];
  /** This pass's entries that got past their inclusion groups. */
  readonly passedGroups: readonly NativeEntry[];
  readonly passedRoll: readonly NativeEntry[];
  readonly budget: number;
  isSticky(entry: NativeEntry): boolean;
}

/** RoleForge's callbacks for one generation. */
export interface GenerationHandler {
  /** If true, SillyTavern's books are taken over and `scan` decides. If false, `onHostPass` only observes. */
  readonly takesOver: boolean;
  /** Returns the entries to activate, and must not reject. `forced` are those that other extensions force-activated. */
  scan(input: TakeoverInput, forced: readonly NativeEntry[]): Promise<readonly NativeEntry[]>;
  onHostPass(pass: HostPass, forced: readonly NativeEntry[]): Promise<void>;
  /** Called once the prompt has been built, with the entries that were activated for it. */
  onPromptBuilt(activated: readonly NativeEntry[], request: HostRequest): void;
}

/** The argument of `WORLDINFO_SCAN_DONE`, which SillyTavern emits after each pass. */
interface ScanDoneEvent {
  readonly state: { next: number };
  readonly new: { readonly all: NativeEntry[]; readonly successful: NativeEntry[] };
  readonly activated: { readonly entries: Map<string, NativeEntry> };
  readonly sortedEntries: readonly NativeEntry[];
  readonly budget: { readonly current: number };
  readonly timedEffects: { isEffectActive(kind: string, entry: NativeEntry): boolean };
}

/** The name that the manifest gives as `generate_interceptor`. */
const INTERCEPTOR = 'roleforgeInterceptor';
const MARKER_BOOK = 'RoleForge marker';
/** A load of the books may turn out not to be a scan. Its takeover is dropped after this many newer ones. */
const MAX_PENDING_TAKEOVERS = 4;

/**
 * Hooks into SillyTavern's World Info scan. To take a scan over, its books are replaced by one disabled marker entry,
 * without which it would return early. After its pass over the marker, our activations are added to its own.
 * SillyTavern then places them, so outlets, regex scripts and Quick Replies work as for its own entries.
 */
class ScanHooks {
  readonly #prepare: (generation: HostGeneration) => Promise<GenerationHandler | undefined>;
  readonly #generations: OpenGenerations<GenerationHandler>;
  #forced: NativeEntry[] = [];
  /** The pending takeovers, by the uid of their marker entry. A dry run's scan can overlap a real one's. */
  readonly #takeovers = new Map<number, Omit<TakeoverInput, 'budget'> & { handler: GenerationHandler }>();
  #nextMarkerUid = 0;

  constructor(
    prepare: (generation: HostGeneration) => Promise<GenerationHandler | undefined>,
    generations: OpenGenerations<GenerationHandler>,
  ) {
    this.#prepare = prepare;
    this.#generations = generations;
  }

  async onGenerationStart(type: unknown, prepared: readonly Message[] | undefined): Promise<void> {
    const dryRun = prepared === undefined;
    if (dryRun && this.#generations.hasRealGeneration) return;
    const trigger = TRIGGERS.find((one) => one === type) ?? 'normal';
    const handler = await this.#prepare({ trigger, dryRun, prepared });
    if (!dryRun) this.#generations.start(trigger === 'quiet' ? 'quiet' : 'visible', handler);
    else if (!this.#generations.hasRealGeneration) this.#generations.start('dry', handler);
  }

  onForceActivate(entries: readonly NativeEntry[]): void {
    this.#forced.push(...entries);
  }

  onEntriesLoaded(entriesByTier: LoadedEntries): void {
    const handler = this.#generations.onBooksLoaded();
    if (!handler?.takesOver) return;
    const uid = this.#nextMarkerUid++;
    this.#takeovers.delete(uid - MAX_PENDING_TAKEOVERS);
    this.#takeovers.set(uid, { handler, books: takeBooks(entriesByTier), timers: copyHostTimers() });
    entriesByTier.globalLore.push({ uid, world: MARKER_BOOK, key: [], content: '', order: 0, disable: true });
  }

  async onScanDone(pass: ScanDoneEvent): Promise<void> {
    const marker = this.#takeovers.size > 0 && pass.sortedEntries.find(({ world }) => world === MARKER_BOOK);
    if (marker) return this.#runTakeover(pass, Number(marker.uid));
    const hostPass: HostPass = {
      activated: pass.activated.entries,
      all: pass.sortedEntries,
      passedGroups: pass.new.all,
      passedRoll: pass.new.successful,
      budget: pass.budget.current,
      isSticky: (entry) => pass.timedEffects.isEffectActive('sticky', entry),
    };
    await this.#generations.scanning?.handler?.onHostPass(hostPass, this.#forced);
    if (!pass.state.next) this.#forced = [];
  }

  async #runTakeover(pass: ScanDoneEvent, marker: number): Promise<void> {
    const takeover = this.#takeovers.get(marker);
    if (!takeover) return;
    this.#takeovers.delete(marker);
    // SillyTavern has just dropped every timed effect, because it saw none of their entries. Put them back.
    restoreHostTimers(takeover.timers);
    const entries = await takeover.handler.scan({ ...takeover, budget: pass.budget.current }, this.#forced.splice(0));
    for (const [index, entry] of entries.entries()) {
      const key = nativeKey(entry);
      // Two library books may share a name.
      pass.activated.entries.set(pass.activated.entries.has(key) ? `${key}.${index}` : key, entry);
      pass.new.all.push(entry);
      pass.new.successful.push(entry);
    }
    pass.state.next = 0;
  }

  onActivated(entries: readonly NativeEntry[]): void {
    this.#forced = [];
    const generation = this.#generations.scanning;
    if (generation) generation.activated = entries;
  }

  onPromptBuilt(request: HostRequest, dryRun: boolean): void {
    const generation = this.#generations.close(dryRun);
    if (!generation) return;
    // Entries that were forced after the scan ended belong to the next scan, so they are kept.
    if (!generation.activated) this.#forced = [];
    generation.handler?.onPromptBuilt(generation.activated ?? [], request);
  }
}

/** `prepare` is called as each generation begins, and must not reject. */
export function hookScans(
  prepare: (generation: HostGeneration) => Promise<GenerationHandler | undefined>,
  signal: AbortSignal,
): void {
  const generations = new OpenGenerations<GenerationHandler>();
  const hooks = new ScanHooks(prepare, generations);
  const intercept = (chat: readonly Message[], _size: number, _abort: unknown, type: unknown) =>
    hooks.onGenerationStart(type, chat);
  Reflect.set(globalThis, INTERCEPTOR, intercept);
  signal.addEventListener('abort', () => Reflect.deleteProperty(globalThis, INTERCEPTOR));

  const on = (name: string, listener: (...args: never[]) => unknown) => onHostEvent(name, listener, signal);
  // Listens first or last. The listener is moved at each generation, because other extensions may register later.
  const onInOrder = (position: 'first' | 'last', name: string, listener: (...args: never[]) => unknown) => {
    on(name, listener);
    on('GENERATION_STARTED', () => moveListener(name, listener, position));
  };
  // Dry runs skip the interceptors.
  on(
    'GENERATION_AFTER_COMMANDS',
    (type: unknown, _: unknown, dryRun: boolean) => dryRun && hooks.onGenerationStart(type, undefined),
  );
  on('WORLDINFO_FORCE_ACTIVATE', (entries: NativeEntry[]) => hooks.onForceActivate(entries));
  // Last, to get the entries as other extensions have edited them. First, so that they see our activations.
  onInOrder('last', 'WORLDINFO_ENTRIES_LOADED', (entriesByTier: LoadedEntries) => hooks.onEntriesLoaded(entriesByTier));
  onInOrder('first', 'WORLDINFO_SCAN_DONE', (pass: ScanDoneEvent) => hooks.onScanDone(pass));
  onInOrder('first', 'WORLD_INFO_ACTIVATED', (entries: NativeEntry[]) => hooks.onActivated(entries));
  on('GENERATE_AFTER_DATA', (request: HostRequest, dryRun?: boolean) => hooks.onPromptBuilt(request, dryRun ?? false));
  on('GENERATION_ENDED', () => generations.onSomeGenerationEnded());
  for (const name of ['GENERATION_STOPPED', 'CHAT_CHANGED']) on(name, () => generations.clear());
}
