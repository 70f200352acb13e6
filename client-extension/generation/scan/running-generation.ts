import { depthsByOrder } from '../../../shared/engine/placement';
import { type ScanResult, scan } from '../../../shared/engine/scan';
import type { ActiveBook, ExternalActivation, ScanInput } from '../../../shared/engine/scan-input';
import type { Timer } from '../../../shared/engine/timers';
import type { NativeEntry } from '../../../shared/lore/native-entry';
import { adoptTimers } from '../../../shared/record/chat-timers';
import type { ScanMetadata } from '../../../shared/record/make-record';
import { recordSteering, type StoredSteer } from '../../../shared/record/steering';
import { randomId } from '../../../shared/text/random-id';
import type { GenerationHandler, HostGeneration, HostPass, TakeoverInput } from '../../host/lore/hooks/scan-callbacks';
import { scanByHost } from '../../host/lore/host-scan';
import {
  allHostTimers,
  copyHostTimers,
  type HostTimers,
  mirrorTimers,
  notEndedByCommand,
  timersStartedByHost,
} from '../../host/lore/host-timers';
import { LIBRARY_BOOK, type LoadedEntries, nativeKey } from '../../host/lore/native-books';
import type { HostRequest } from '../../host/lore/prompt-layout';
import type { ChatLines } from '../../host/lore/scan-text';
import { expectedBudget } from '../../host/lore/world-info-settings';
import { nativeOf, readNative } from '../books/native-books';
import { needsOurScan } from '../books/native-extensions';
import type { CacheFriendlyPrompt } from '../cache/cache-friendly-prompt';
import { cacheFriendly, loadCacheFriendlyPrompt } from '../cache/cache-setting';
import { checkPlacement } from '../check-placement';
import type { Generation, PromptAddition } from '../generation-api';
import type { SimilarEntries } from '../plan/similarity';
import type { ScanOutcome } from '../recorder';
import type { UnrecordedTimers } from '../timers/timed-effect-answers';
import { markTakenIn, type TimerCommand, timerCommandsFor } from '../timers/timer-commands';
import { type Delivery, deliveryOf, withoutRemoved, withoutTimers } from './delivery';
import { externalReason, ObservedHostScan } from './observed-host-scan';
import { livePorts } from './ports';
import type { ScanInputBuilder } from './scan-input-builder';
import { engineRecovered, reportEngineFailure, reportScanProblems } from './scan-notices';

/** What `GenerationPlanner` decided and fetched before SillyTavern's scan began. */
export interface GenerationPlan {
  readonly generation: Generation;
  readonly prepared: HostGeneration['prepared'];
  /** Called again at scan time, because a later interceptor may have changed the chat. */
  readonly readLines: () => ChatLines;
  /** Message-counting timers carried over a tool call, which leaves no record to derive them from. */
  readonly carriedTimers: readonly Timer[] | undefined;
  readonly takesOver: boolean;
  readonly forced: readonly ExternalActivation[];
  readonly steering: readonly StoredSteer[];
  readonly similar: SimilarEntries;
  readonly additions: readonly PromptAddition[];
  /** Called when our engine has scanned. Absent for a generation that makes no reply. */
  readonly onScanned?: (timers: UnrecordedTimers) => void;
  /** Absent for a generation that makes no reply. `unscanned` are forced entries whose books were not in the scan. */
  readonly record?: (outcome: ScanOutcome, unscanned: readonly ExternalActivation[]) => void;
}

const loadCacheReport = () => import('../cache/cache-report');

interface OwnScan {
  readonly input: ScanInput;
  readonly result: ScanResult;
  readonly delivered: Delivery;
  /** SillyTavern's timers as they were before the scan. */
  readonly hostTimers: HostTimers | undefined;
  readonly obeyed: readonly TimerCommand[];
}

/** One generation, from the host's scan to the outcome that its reply will record. */
export class RunningGeneration implements GenerationHandler {
  #hasFailed = false;
  #plan: GenerationPlan;
  readonly #inputBuilder: ScanInputBuilder;
  /** The chat length to record if no scan runs because no book is active. */
  readonly #plannedLength: number;
  /** Usually there is one scan, ours or SillyTavern's. A dry run that overlaps the generation adds another. */
  readonly #ownScans: OwnScan[] = [];
  readonly #observed = new Map<unknown, ObservedHostScan>();
  readonly #isCacheFriendly = cacheFriendly().peek();
  #arranger: CacheFriendlyPrompt | undefined;
  #switchedOff: ScanMetadata['switchedOff'];

  constructor(plan: GenerationPlan, inputBuilder: ScanInputBuilder) {
    this.#plan = plan;
    this.#inputBuilder = inputBuilder;
    this.#plannedLength = plan.readLines().length;
    // Fetched now, so that the report is on the record by the time that even a quick reply arrives.
    if (plan.record) loadCacheReport().catch(console.warn);
  }

  get takesOverAnyBooks(): boolean {
    return !this.#hasFailed && this.#plan.takesOver;
  }

  takesOver(loaded: LoadedEntries): boolean {
    return !this.#hasFailed && (this.#plan.takesOver || needsOurScan(loaded));
  }

  addCampaign(loaded: LoadedEntries): Promise<boolean> {
    return this.#inputBuilder.addCampaign(this.#plan.generation, loaded, 'ours');
  }

  async scan(takeover: TakeoverInput, external: readonly NativeEntry[]): Promise<readonly NativeEntry[]> {
    const { generation, readLines, additions, steering } = this.#plan;
    const lines = readLines();
    try {
      const input = await this.#inputFor(takeover, lines, external);
      const obeyed = timerCommandsFor(generation.messages);
      const result = await scan(input, livePorts());
      const delivered = deliveryOf(result.activations, additions);
      const depths = depthsByOrder(result.activations);
      if (depths.size > 0) {
        const { placeByOrder } = await import('../../host/prompt/order-before-role');
        await placeByOrder([...delivered.keys()], depths, generation.dryRun);
      }
      this.#ownScans.push({ input, result, delivered, hostTimers: takeover.timers, obeyed });
      this.#plan.onScanned?.({ timers: result.timers, obeyed });
      if (!generation.dryRun) reportScanProblems(result);
      engineRecovered();
      return [...delivered.keys()];
    } catch (error) {
      reportEngineFailure(error);
      this.#hasFailed = true;
      const muted = new Set(steering.flatMap(({ mode, book, uid }) => (mode === 'muted' ? `${book}.${uid}` : [])));
      const activated = await scanByHost({ ...generation, lines, budget: takeover.budget });
      return activated.filter((entry) => !muted.has(nativeKey(entry))).map(withoutTimers);
    }
  }

  async #inputFor(
    { timers: hostTimers, budget, ...loaded }: TakeoverInput,
    lines: ChatLines,
    external: readonly NativeEntry[],
  ) {
    const { generation, forced, similar, steering, carriedTimers } = this.#plan;
    const books = await this.#inputBuilder.booksFor(generation, loaded);
    const input = await this.#inputBuilder.inputFor(generation, { books, lines, budget });
    const running = carriedTimers ? [...countingReplies(input.timers), ...carriedTimers] : input.timers;
    const ours = notEndedByCommand(hostTimers, running);
    // SillyTavern ignores timers in dry runs, so books under its rules do too.
    const timers = generation.dryRun
      ? countingReplies(ours)
      : adoptTimers(ours, timersStartedByHost(hostTimers, lines.length));
    const externalActivations = [
      ...similar.externalActivations,
      ...external.flatMap((entry) => toExternalActivations(entry, books)),
      ...forced,
    ];
    return { ...input, timers, externalActivations, steering };
  }

  async onHostPass(pass: HostPass, external: readonly NativeEntry[]): Promise<void> {
    const { generation, readLines, record } = this.#plan;
    if (!record) return;
    const observed =
      this.#observed.get(pass.activated) ??
      new ObservedHostScan(
        {
          ...(await this.#inputBuilder.inputFor(generation, { books: [], lines: readLines(), budget: pass.budget })),
          forgiving: undefined,
        },
        external,
      );
    this.#observed.set(pass.activated, observed);
    observed.addPass(pass);
  }

  arranger(): Promise<CacheFriendlyPrompt | undefined> | undefined {
    const { generation, prepared, additions } = this.#plan;
    if (!this.#isCacheFriendly || !prepared) return undefined;
    const activationOf = (native: NativeEntry) =>
      this.#ownScans.map(({ delivered }) => delivered.get(native)).find(Boolean);
    return loadCacheFriendlyPrompt().then((module) => {
      this.#arranger ??= module && new module.CacheFriendlyPrompt({ generation, prepared, additions, activationOf });
      return this.#arranger;
    });
  }

  async revisePrompt(request: HostRequest): Promise<void> {
    const { generation, additions } = this.#plan;
    this.#plan = {
      ...this.#plan,
      additions: await this.#inputBuilder.contributors.revised(generation, request, additions),
    };
    const activations = this.#ownScans.at(-1)?.result.activations ?? [];
    if (!activations.some(({ candidate: { decorators } }) => decorators.role || decorators.disable_ui_prompt)) return;
    try {
      const { applyToRequest } = await import('./decorated-request');
      this.#switchedOff = applyToRequest(request, activations, generation.trigger);
    } catch (error) {
      // The message is sent all the same, and its record says that nothing was switched off.
      console.warn(error);
      this.#switchedOff = [];
    }
  }

  onPromptBuilt(activated: readonly NativeEntry[], request: HostRequest): void {
    const own =
      this.#ownScans.find(({ delivered }) => activated.some((entry) => delivered.has(entry))) ?? this.#ownScans.at(-1);
    const unscanned = this.#plan.forced.filter(({ book }) =>
      own?.input.books.every((one) => one.book.label.id !== book),
    );
    const { generation, prepared = [], additions, steering, record } = this.#plan;
    if (!record) return;
    const outcome = own ? this.#ownOutcome(own, activated) : this.#observedOutcome(activated);
    const { activations } = outcome.scan;
    const arranged = this.#arranger;
    const check = () => checkPlacement(generation, activations, additions, { activated, request }, arranged?.movedTo);
    const reportOnCaching = async () =>
      (await loadCacheReport()).reportOnCaching({
        generation,
        prepared,
        request,
        activations,
        additions,
        arranged,
      });
    const steered = recordSteering(steering, outcome.scan, own?.input.books);
    record(
      { ...outcome, metadata: { ...outcome.metadata, ...steered }, checkPlacement: check, reportOnCaching },
      unscanned,
    );
  }

  #ownOutcome(
    { input, result: decided, delivered, hostTimers, obeyed }: OwnScan,
    activated: readonly NativeEntry[],
  ): Omit<ScanOutcome, 'checkPlacement'> {
    const result = withoutRemoved(decided, delivered, activated);
    const { length } = input.chat;
    const { generation, similar } = this.#plan;
    const nativeEntryOf = ({ book, uid }: Timer) => {
      const entry = input.books.find((active) => active.book.label.id === book)?.book.get(uid)?.entry;
      return entry && nativeOf(entry);
    };
    return {
      scan: result,
      metadata: {
        ...this.#metadata('roleforge', input.budget, length),
        ...(this.#switchedOff && { switchedOff: this.#switchedOff }),
        similarity: input.books.some(({ book }) => book.stats.hasVectorized) ? similar.similarity : undefined,
      },
      onReply: () => {
        mirrorTimers(result.timers, { length, snapshot: hostTimers }, nativeEntryOf);
        markTakenIn(obeyed, generation.messages.length - Number(generation.trigger === 'continue'));
      },
    };
  }

  #observedOutcome(activated: readonly NativeEntry[]): Omit<ScanOutcome, 'checkPlacement'> {
    const scans = [...this.#observed.values()];
    const observed = scans.find((one) => activated.some((entry) => one.includes(entry))) ?? scans.at(-1);
    const length = observed?.input.chat.length ?? this.#plannedLength;
    const timers = allHostTimers(copyHostTimers(), length).filter(({ left }) => left > 0);
    return {
      scan: observed?.result(activated, timers) ?? { activations: [], rejections: new Map(), timers },
      metadata: {
        ...this.#metadata('sillytavern', observed?.input.budget ?? expectedBudget(), length),
        similarity: observed?.hasVectorized ? this.#plan.similar.similarity : undefined,
      },
      explain: observed && ((activations) => observed.explain(activations)),
    };
  }

  #metadata(engine: ScanMetadata['engine'], budget: number, length: number): ScanMetadata {
    const { generation } = this.#plan;
    return {
      id: randomId(),
      at: new Date().toISOString(),
      engine,
      budget,
      trigger: generation.trigger,
      messages: generation.messages,
      length,
      asSaved: (entry) => nativeOf(entry) ?? entry,
    };
  }
}

const countingReplies = (timers: readonly Timer[]): Timer[] => timers.filter(({ unit }) => unit === 'replies');

/** Converts an entry that another extension force-activated. It names its book, and may have its uuid. */
function toExternalActivations(external: NativeEntry, books: readonly ActiveBook[]): ExternalActivation[] {
  const uuid = external[LIBRARY_BOOK];
  const book = books.find(({ book: { label } }) => (uuid ? label.id === uuid : label.name === external.world))?.book;
  const known = book?.get(Number(external.uid))?.entry;
  if (!book || !known) return [];
  const entry = book.label.native ? readNative(external, known.uid) : undefined;
  return [{ book: book.label.id, uid: known.uid, reason: externalReason(known), entry }];
}
