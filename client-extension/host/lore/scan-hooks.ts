import { TRIGGERS, type Trigger } from '../../../shared/lore/entry';
import type { Message } from '../../../shared/lore/message';
import type { NativeEntry } from '../../../shared/lore/native-entry';
import { moveListener, onHostEvent } from '../events';
import { copyHostTimers, type HostTimers, restoreHostTimers } from './host-timers';
import { type ActiveNativeBook, type LoadedEntries, nativeKey, takeBooks } from './native-books';
import { OpenGenerations } from './open-generations';

/** A generation that SillyTavern has begun. */
export interface HostGeneration {
  readonly trigger: Trigger;
  readonly dryRun: boolean;
  /** The array that the host will scan, which changes both before its scan and after. A dry run does not tell. */
  readonly prepared: readonly Message[] | undefined;
}

/** What the host hands over when we scan in its stead. */
export interface TakeoverInput {
  readonly books: readonly ActiveNativeBook[];
  readonly timers: HostTimers | undefined;
  readonly budget: number;
}

/** One pass of a scan that the host runs itself. */
export interface HostPass {
  /** The same map in every pass of one scan. */
  readonly activated: ReadonlyMap<string, NativeEntry>;
  readonly all: readonly NativeEntry[];
  /** Those that got past their groups. */
  readonly passedGroups: readonly NativeEntry[];
  readonly passedRoll: readonly NativeEntry[];
  readonly budget: number;
  isSticky(entry: NativeEntry): boolean;
}

/** Our part in one generation. */
export interface GenerationHandler {
  /** While true, the host's books are taken from it and `scan` is asked for the entries. Otherwise `watch` is told. */
  readonly takesOver: boolean;
  /** Must not reject. `summoned` are the entries that other extensions have forced. */
  scan(handedOver: TakeoverInput, summoned: readonly NativeEntry[]): Promise<readonly NativeEntry[]>;
  onHostPass(pass: HostPass, summoned: readonly NativeEntry[]): Promise<void>;
  /** The prompt has been built, with these entries. */
  onPromptBuilt(activated: readonly NativeEntry[]): void;
}

interface ScanDone {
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
/** Books that were taken for what turns out to be no scan are let go after this many more. */
const OVERLAPPING_SCANS = 4;

/**
 * Joins SillyTavern's World Info scan. To take it over, we swap its books for one disabled marker entry, without
 * which it would return early, and put our winners among its activated entries when it has passed over the marker.
 * From there the host places them, so outlets, regex scripts and Quick Replies work as for its own.
 */
class ScanHooks {
  readonly #prepare: (turn: HostGeneration) => Promise<GenerationHandler | undefined>;
  readonly #turns: OpenGenerations<GenerationHandler>;
  #summoned: NativeEntry[] = [];
  /** By the uid of their marker. A dry run's scan can overlap a real one's. */
  readonly #taken = new Map<number, Omit<TakeoverInput, 'budget'> & { handler: GenerationHandler }>();
  #markers = 0;

  constructor(
    prepare: (turn: HostGeneration) => Promise<GenerationHandler | undefined>,
    turns: OpenGenerations<GenerationHandler>,
  ) {
    this.#prepare = prepare;
    this.#turns = turns;
  }

  async arm(type: unknown, prepared: readonly Message[] | undefined): Promise<void> {
    const dryRun = prepared === undefined;
    if (dryRun && this.#turns.hasRealTurn) return;
    const trigger = TRIGGERS.find((one) => one === type) ?? 'normal';
    const handler = await this.#prepare({ trigger, dryRun, prepared });
    if (!dryRun) this.#turns.begin(trigger === 'quiet' ? 'quiet' : 'loud', handler);
    else if (!this.#turns.hasRealTurn) this.#turns.begin('dry', handler);
  }

  summon(entries: readonly NativeEntry[]): void {
    this.#summoned.push(...entries);
  }

  loaded(lore: LoadedEntries): void {
    const handler = this.#turns.noteLoad();
    if (!handler?.takesOver) return;
    const uid = this.#markers++;
    this.#taken.delete(uid - OVERLAPPING_SCANS);
    this.#taken.set(uid, { handler, books: takeBooks(lore), timers: copyHostTimers() });
    lore.globalLore.push({ uid, world: MARKER_BOOK, key: [], content: '', order: 0, disable: true });
  }

  async passDone(pass: ScanDone): Promise<void> {
    const marker = this.#taken.size > 0 && pass.sortedEntries.find(({ world }) => world === MARKER_BOOK);
    if (marker) return this.#deliver(pass, Number(marker.uid));
    const seen: HostPass = {
      activated: pass.activated.entries,
      all: pass.sortedEntries,
      passedGroups: pass.new.all,
      passedRoll: pass.new.successful,
      budget: pass.budget.current,
      isSticky: (entry) => pass.timedEffects.isEffectActive('sticky', entry),
    };
    await this.#turns.scanning?.handler?.onHostPass(seen, this.#summoned);
    if (!pass.state.next) this.#summoned = [];
  }

  async #deliver(pass: ScanDone, marker: number): Promise<void> {
    const taken = this.#taken.get(marker);
    if (!taken) return;
    this.#taken.delete(marker);
    // Finding none of their entries, the host has just dropped timers that are still ours to judge.
    restoreHostTimers(taken.timers);
    const entries = await taken.handler.scan({ ...taken, budget: pass.budget.current }, this.#summoned.splice(0));
    for (const [at, entry] of entries.entries()) {
      const key = nativeKey(entry);
      // Two library books may share a name.
      pass.activated.entries.set(pass.activated.entries.has(key) ? `${key}.${at}` : key, entry);
      pass.new.all.push(entry);
      pass.new.successful.push(entry);
    }
    pass.state.next = 0;
  }

  activated(entries: readonly NativeEntry[]): void {
    this.#summoned = [];
    const turn = this.#turns.scanning;
    if (turn) turn.activated = entries;
  }

  promptBuilt(dryRun: boolean): void {
    const turn = this.#turns.close(dryRun);
    if (!turn) return;
    // Whatever has been summoned since the end of the scan is for the next one.
    if (!turn.activated) this.#summoned = [];
    turn.handler?.onPromptBuilt(turn.activated ?? []);
  }
}

/** `prepare` is called as each generation begins, and must not reject. */
export function hookScans(
  prepare: (turn: HostGeneration) => Promise<GenerationHandler | undefined>,
  signal: AbortSignal,
): void {
  const turns = new OpenGenerations<GenerationHandler>();
  const hooks = new ScanHooks(prepare, turns);
  const intercept = (chat: readonly Message[], _size: number, _abort: unknown, type: unknown) => hooks.arm(type, chat);
  Reflect.set(globalThis, INTERCEPTOR, intercept);
  signal.addEventListener('abort', () => Reflect.deleteProperty(globalThis, INTERCEPTOR));

  const on = (name: string, listener: (...args: never[]) => unknown) => onHostEvent(name, listener, signal);
  // Other extensions may have begun to listen before us or after.
  const inPlace = (place: 'first' | 'last', name: string, listener: (...args: never[]) => unknown) => {
    on(name, listener);
    on('GENERATION_STARTED', () => moveListener(name, listener, place));
  };
  // Dry runs skip the interceptors.
  on('GENERATION_AFTER_COMMANDS', (type: unknown, _: unknown, dryRun: boolean) => dryRun && hooks.arm(type, undefined));
  on('WORLDINFO_FORCE_ACTIVATE', (entries: NativeEntry[]) => hooks.summon(entries));
  // We take the entries as the others have edited them, and the others see our winners as they would the host's.
  inPlace('last', 'WORLDINFO_ENTRIES_LOADED', (lore: LoadedEntries) => hooks.loaded(lore));
  inPlace('first', 'WORLDINFO_SCAN_DONE', (pass: ScanDone) => hooks.passDone(pass));
  inPlace('first', 'WORLD_INFO_ACTIVATED', (entries: NativeEntry[]) => hooks.activated(entries));
  on('GENERATE_AFTER_DATA', (_: unknown, dryRun?: boolean) => hooks.promptBuilt(dryRun ?? false));
  on('GENERATION_ENDED', () => turns.noteEnd());
  for (const name of ['GENERATION_STOPPED', 'CHAT_CHANGED']) on(name, () => turns.clear());
}
