import { TRIGGERS } from '../../../../shared/lore/entry';
import type { Message } from '../../../../shared/lore/message';
import type { NativeEntry } from '../../../../shared/lore/native-entry';
import { hasOtherListeners, moveListener, onHostEvent } from '../../events';
import { type ChatPromptMessage, clearMovedLore, type TextPromptParts } from '../../prompt/prompt-arranger';
import { isScanningByHost } from '../host-scan';
import { copyHostTimers, restoreHostTimers } from '../host-timers';
import { booksIn, type LoadedBooks, type LoadedEntries, listsOf, nativeKey, takeBooks } from '../native-books';
import type { HostRequest } from '../prompt-layout';
import { loadWorldInfoModules } from '../world-info-modules';
import { worldInfoSettings } from '../world-info-settings';
import { OpenGenerations } from './open-generations';
import { OutsideScans } from './outside-scans';
import type { GenerationHandler, HostPass, ScanCallbacks, TakeoverInput } from './scan-callbacks';
import { onScanStart } from './scan-starts';
import { isOwnLoad, replacePlaceholders, skipBookCopies, startOwnLoad } from './skip-book-copies';

/** What one load of SillyTavern's books is for. */
interface Load {
  readonly isScan: boolean;
  readonly takeover?: GenerationHandler;
  readonly isOutsideScan?: boolean;
  readonly withCampaign: boolean;
}

/** The argument of `WORLDINFO_SCAN_DONE`, which SillyTavern emits after each pass. */
interface ScanDoneEvent {
  readonly state: { next: number; readonly loopCount: number };
  readonly new: { readonly all: NativeEntry[]; readonly successful: NativeEntry[] };
  readonly activated: { readonly entries: Map<string, NativeEntry> };
  readonly sortedEntries: readonly NativeEntry[];
  readonly budget: { readonly current: number };
  readonly timedEffects: { isEffectActive(kind: string, entry: NativeEntry): boolean };
}

/** The name that the manifest gives as `generate_interceptor`. */
const INTERCEPTOR = 'roleforgeInterceptor';
const LOADED = 'WORLDINFO_ENTRIES_LOADED';
const MARKER_BOOK = 'RoleForge marker';
/** A load of the books may turn out not to be a scan. Its takeover is dropped after this many newer ones. */
const MAX_PENDING_TAKEOVERS = 4;

/**
 * Hooks into SillyTavern's World Info scan. To take a scan over, its books are replaced by one disabled marker entry,
 * without which it would return early. After its pass over the marker, our activations are added to its own.
 * SillyTavern then places them, so outlets, regex scripts and Quick Replies work as for its own entries.
 */
class ScanHooks {
  readonly #callbacks: ScanCallbacks;
  readonly #generations: OpenGenerations<GenerationHandler>;
  readonly #outsideScans = new OutsideScans();
  readonly #loads = new WeakMap<LoadedEntries, Load>();
  readonly #ownLoads = new WeakSet<LoadedEntries>();
  /** The loads that are known to have begun, oldest first. They read the same books, so they end in that order. */
  #begunLoads: ('scan' | 'ours')[] = [];
  /** The calls of `loadActiveBooks` that are under way. */
  readonly #readers = new Set<(books: LoadedBooks) => void>();
  #forced: NativeEntry[] = [];
  /** The pending takeovers, by the uid of their marker entry. A dry run's scan can overlap a real one's. */
  readonly #takeovers = new Map<number, Omit<TakeoverInput, 'budget'> & { handler: GenerationHandler }>();
  /** The generation that each pass of a scan was for. */
  readonly #passes = new WeakMap<ScanDoneEvent, GenerationHandler | undefined>();
  #nextMarkerUid = 0;
  #tookOverLastScan = false;

  constructor(callbacks: ScanCallbacks, generations: OpenGenerations<GenerationHandler>) {
    this.#callbacks = callbacks;
    this.#generations = generations;
  }

  /** Whether the books that are being loaded are likely to be read by RoleForge alone, which needs no copies. */
  get loadsForUsAlone(): boolean {
    const handler = this.#generations.awaitingScan?.handler;
    const isOurs = this.#readers.size > 0 || (handler && (handler.takesOverAnyBooks || this.#tookOverLastScan));
    return Boolean(isOurs) && !hasOtherListeners(LOADED);
  }

  async onGenerationStart(type: unknown, prepared: readonly Message[] | undefined): Promise<void> {
    const dryRun = prepared === undefined;
    if (dryRun) this.#generations.onDryRunStarted();
    if (dryRun && this.#generations.hasRealGeneration) return;
    const trigger = TRIGGERS.find((one) => one === type) ?? 'normal';
    const handler = await this.#callbacks.prepare({ trigger, dryRun, prepared });
    if (!dryRun) this.#generations.start(trigger === 'quiet' ? 'quiet' : 'visible', handler);
    else if (!this.#generations.hasRealGeneration) this.#generations.start('dry', handler);
    this.#dropMovedLore();
  }

  /** A generation in the background can begin or end while another's prompt still needs its moved lore. */
  #dropMovedLore(): void {
    if (!this.#generations.building) clearMovedLore();
  }

  onForceActivate(entries: readonly NativeEntry[]): void {
    this.#forced.push(...entries);
  }

  onScanStart(): void {
    this.#begunLoads.push('scan');
  }

  async loadActiveBooks(): Promise<LoadedBooks> {
    let loaded: LoadedBooks = { books: [], withCampaign: false };
    const read = (books: LoadedBooks) => {
      loaded = books;
    };
    this.#readers.add(read);
    this.#begunLoads.push('ours');
    try {
      await startOwnLoad();
    } finally {
      this.#readers.delete(read);
      // A load that fails emits no event.
      if (this.#readers.size === 0) this.#begunLoads = this.#begunLoads.filter((load) => load === 'scan');
    }
    return loaded;
  }

  /** Called before other extensions see the loaded entries. */
  async beforeOtherListeners(loaded: LoadedEntries): Promise<void> {
    if (isOwnLoad(loaded)) this.#ownLoads.add(loaded);
    replacePlaceholders(loaded, hasOtherListeners(LOADED));
    const isScan = this.#begunLoads.shift() === 'scan';
    const generation = this.#generations.onBooksLoaded();
    const takeover = generation?.handler?.takesOver(loaded) ? generation.handler : undefined;
    if (generation) this.#tookOverLastScan = takeover !== undefined;
    const isOutsideScan = isScan && !generation && !isScanningByHost() && !this.#generations.claimScanForDryRun();
    // Stored first, so that the scan is taken over even if the campaign cannot be added.
    this.#loads.set(loaded, { isScan, takeover, isOutsideScan, withCampaign: false });

    const adder = takeover ?? (!isScan && this.#readers.size > 0 ? this.#callbacks : undefined);
    const withCampaign = isOutsideScan
      ? await this.#callbacks.addCampaignToOutsideScan(loaded)
      : adder !== undefined && hasOtherListeners(LOADED) && (await adder.addCampaign(loaded));
    this.#loads.set(loaded, { isScan, takeover, isOutsideScan, withCampaign });
  }

  afterOtherListeners(loaded: LoadedEntries): void {
    const { isScan, takeover: handler, isOutsideScan, withCampaign = false } = this.#loads.get(loaded) ?? {};
    if (!isOutsideScan) for (const read of this.#readers) read({ books: booksIn(loaded), withCampaign });
    if (isScan && !handler) this.#callbacks.beforeHostScan(loaded);
    if (isOutsideScan) {
      if (withCampaign || this.#generations.hasRealGeneration) this.#outsideScans.mark(loaded);
      return;
    }
    if (!handler) {
      // SillyTavern would go on to sort, hash and copy every entry, for nobody.
      if (this.#ownLoads.has(loaded)) for (const list of listsOf(loaded)) list.length = 0;
      return;
    }
    const uid = this.#nextMarkerUid++;
    this.#takeovers.delete(uid - MAX_PENDING_TAKEOVERS);
    this.#takeovers.set(uid, { handler, books: takeBooks(loaded), withCampaign, timers: copyHostTimers() });
    loaded.globalLore.push({ uid, world: MARKER_BOOK, key: [], content: '', order: 0, disable: true });
  }

  async onScanDone(pass: ScanDoneEvent): Promise<void> {
    const marker = this.#takeovers.size > 0 && pass.sortedEntries.find(({ world }) => world === MARKER_BOOK);
    if (marker) return this.#runTakeover(pass, Number(marker.uid));
    if (this.#outsideScans.onPass(pass, this.#generations.isBuildingPrompt)) {
      if (!this.#generations.hasRealGeneration) this.#forced = [];
      return;
    }
    const hostPass: HostPass = {
      activated: pass.activated.entries,
      all: pass.sortedEntries,
      passedGroups: pass.new.all,
      passedRoll: pass.new.successful,
      budget: pass.budget.current,
      isSticky: (entry) => pass.timedEffects.isEffectActive('sticky', entry),
    };
    const handler = this.#generations.scanning?.handler;
    if (!isScanningByHost()) this.#passes.set(pass, handler);
    await handler?.onHostPass(hostPass, this.#forced);
    if (pass.state.next) return;
    this.#forced = [];
    this.#generations.onLastPass();
  }

  /** Called after other extensions have seen the pass. */
  async afterPass(pass: ScanDoneEvent): Promise<void> {
    const arranger = await this.#passes.get(pass)?.arranger();
    if (!arranger) return;
    const isLast = !pass.state.next || pass.state.loopCount === worldInfoSettings().maxPasses;
    if (isLast) arranger.onScanOver([...pass.activated.entries.values()]);
  }

  async #runTakeover(pass: ScanDoneEvent, marker: number): Promise<void> {
    const takeover = this.#takeovers.get(marker);
    if (!takeover) return;
    this.#takeovers.delete(marker);
    this.#passes.set(pass, takeover.handler);
    this.#generations.onLastPass();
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
    if (this.#outsideScans.activated(entries)) return;
    this.#forced = [];
    const generation = this.#generations.scanning;
    if (generation) generation.activated = entries;
  }

  async onPromptBuilt(request: HostRequest, dryRun: boolean): Promise<void> {
    const generation = this.#generations.close(dryRun);
    this.#dropMovedLore();
    if (!generation) return;
    // Entries that were forced after the scan ended belong to the next scan, so they are kept.
    if (!generation.activated) this.#forced = [];
    if (!dryRun) await generation.handler?.revisePrompt(request);
    generation.handler?.onPromptBuilt(generation.activated ?? [], request);
  }
}

/** Returns a function that gives the active books. SillyTavern loads them as for a scan, so other extensions edit them. */
export function hookScans(callbacks: ScanCallbacks, signal: AbortSignal): () => Promise<LoadedBooks> {
  const generations = new OpenGenerations<GenerationHandler>();
  const hooks = new ScanHooks(callbacks, generations);
  const intercept = (chat: readonly Message[], _size: number, _abort: unknown, type: unknown) =>
    hooks.onGenerationStart(type, chat);
  Reflect.set(globalThis, INTERCEPTOR, intercept);
  signal.addEventListener('abort', () => Reflect.deleteProperty(globalThis, INTERCEPTOR));

  const on = (name: string, listener: (...args: never[]) => unknown) => onHostEvent(name, listener, signal);
  // Listens first or last. The listeners are moved before each scan, because other extensions may register later.
  const moves: (() => void)[] = [];
  const onInOrder = (position: 'first' | 'last', name: string, listener: (...args: never[]) => unknown) => {
    on(name, listener);
    moves.push(() => moveListener(name, listener, position));
  };
  const restoreOrder = () => {
    for (const move of moves) move();
  };
  on('GENERATION_STARTED', restoreOrder);
  onScanStart(() => {
    restoreOrder();
    hooks.onScanStart();
  }, signal);
  // Dry runs skip the interceptors.
  on(
    'GENERATION_AFTER_COMMANDS',
    (type: unknown, _: unknown, dryRun: boolean) => dryRun && hooks.onGenerationStart(type, undefined),
  );
  on('WORLDINFO_FORCE_ACTIVATE', (entries: NativeEntry[]) => hooks.onForceActivate(entries));
  onInOrder('first', LOADED, (loaded: LoadedEntries) => hooks.beforeOtherListeners(loaded));
  onInOrder('last', LOADED, (loaded: LoadedEntries) => hooks.afterOtherListeners(loaded));
  loadWorldInfoModules()
    .then(() => skipBookCopies(() => hooks.loadsForUsAlone, signal))
    .catch(console.warn);
  // First, so that other extensions see our activations.
  onInOrder('first', 'WORLDINFO_SCAN_DONE', (pass: ScanDoneEvent) => hooks.onScanDone(pass));
  onInOrder('first', 'WORLD_INFO_ACTIVATED', (entries: NativeEntry[]) => hooks.onActivated(entries));
  onInOrder('last', 'WORLDINFO_SCAN_DONE', (pass: ScanDoneEvent) => hooks.afterPass(pass));
  // Early, so that the messages are still as SillyTavern wrote them, and other extensions see those that will be sent.
  const arranger = (dryRun?: boolean) => (dryRun ? undefined : generations.building?.handler?.arranger());
  onInOrder('first', 'CHAT_COMPLETION_PROMPT_READY', async (built: { chat: ChatPromptMessage[]; dryRun?: boolean }) =>
    (await arranger(built.dryRun))?.onChatPrompt(built.chat),
  );
  onInOrder('first', 'GENERATE_BEFORE_COMBINE_PROMPTS', async (parts: TextPromptParts) =>
    (await arranger())?.onTextParts(parts),
  );
  onInOrder('first', 'GENERATE_AFTER_COMBINE_PROMPTS', async (built: { prompt: string; dryRun?: boolean }) =>
    (await arranger(built.dryRun))?.onTextPrompt(built),
  );
  on('GENERATE_AFTER_DATA', (request: HostRequest, dryRun?: boolean) => hooks.onPromptBuilt(request, dryRun ?? false));
  on('GENERATION_ENDED', () => generations.onSomeGenerationEnded());
  for (const name of ['GENERATION_STOPPED', 'CHAT_CHANGED']) on(name, () => generations.clear());
  return () => {
    restoreOrder();
    return hooks.loadActiveBooks();
  };
}
