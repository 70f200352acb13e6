import { estimateTokens } from '../../shared/engine/budget/token-bounds';
import { type ScanResult, scan } from '../../shared/engine/scan';
import type { ActiveBook, ExternalActivation, ScanInput } from '../../shared/engine/scan-input';
import type { Timer } from '../../shared/engine/timers';
import type { NativeEntry } from '../../shared/lore/native-entry';
import { adoptTimers } from '../../shared/record/chat-timers';
import type { ScanMetadata } from '../../shared/record/make-record';
import { randomId } from '../../shared/text/random-id';
import { scanByHost } from '../host/lore/host-scan';
import {
  allHostTimers,
  copyHostTimers,
  type HostTimers,
  mirrorTimers,
  notEndedByCommand,
  timersStartedByHost,
} from '../host/lore/host-timers';
import type { GenerationHandler, HostPass, TakeoverInput } from '../host/lore/scan-hooks';
import { type ChatLines, expectedBudget, isAuthorsNoteOn } from '../host/lore/scan-text';
import { type Delivery, deliveryOf, withoutTimers, withoutWithdrawn } from './delivery';
import type { Generation, PromptAddition } from './generation-api';
import { nativeOf, readNative } from './native-books';
import { externalReason, ObservedHostScan } from './observed-host-scan';
import { livePorts } from './ports';
import type { ScanOutcome } from './recorder';
import type { ScanInputBuilder } from './scan-input-builder';
import { engineRecovered, reportEngineFailure, reportScanProblems } from './scan-notices';
import type { SimilarEntries } from './similarity';

/** What was settled before the host's scan began. */
export interface GenerationPlan {
  readonly generation: Generation;
  /** Asked again at the scan, as a later interceptor may have changed the chat. */
  readonly readLines: () => ChatLines;
  /** Those that count messages, where the chat's records cannot tell them. */
  readonly carriedTimers: readonly Timer[] | undefined;
  readonly takesOver: boolean;
  readonly forced: readonly ExternalActivation[];
  readonly similar: SimilarEntries;
  readonly passages: readonly PromptAddition[];
  /** Absent for a generation that makes no reply. `unheard` were forced, but their books were not in the scan. */
  readonly record?: (outcome: ScanOutcome, unheard: readonly ExternalActivation[]) => void;
}

interface OwnScan {
  readonly input: ScanInput;
  readonly result: ScanResult;
  readonly delivered: Delivery;
  readonly held: HostTimers | undefined;
}

/** One generation, from the host's scan to the outcome that its reply will record. */
export class RunningGeneration implements GenerationHandler {
  takesOver: boolean;
  readonly #plan: GenerationPlan;
  readonly #inputBuilder: ScanInputBuilder;
  /** For a turn that comes to no scan, as no book is active. */
  readonly #plannedLength: number;
  /** Usually one of either. A dry run that overlaps the turn adds another, which `conclude` tells apart. */
  readonly #own: OwnScan[] = [];
  readonly #watched = new Map<unknown, ObservedHostScan>();

  constructor(plan: GenerationPlan, inputBuilder: ScanInputBuilder) {
    this.#plan = plan;
    this.#inputBuilder = inputBuilder;
    this.#plannedLength = plan.readLines().length;
    this.takesOver = plan.takesOver;
  }

  async scan(handedOver: TakeoverInput, summoned: readonly NativeEntry[]): Promise<readonly NativeEntry[]> {
    const { generation, readLines, passages } = this.#plan;
    const lines = readLines();
    try {
      const input = await this.#inputFor(handedOver, lines, summoned);
      const result = await scan(input, livePorts());
      const delivered = deliveryOf(result.activations, passages);
      this.#own.push({ input, result, delivered, held: handedOver.timers });
      if (!generation.dryRun) reportScanProblems(result);
      engineRecovered();
      return [...delivered.keys()];
    } catch (error) {
      reportEngineFailure(error);
      this.takesOver = false;
      return (await scanByHost({ ...generation, lines, budget: handedOver.budget })).map(withoutTimers);
    }
  }

  async #inputFor(
    { books: native, timers: held, budget }: TakeoverInput,
    lines: ChatLines,
    summoned: readonly NativeEntry[],
  ) {
    const { generation, forced, similar, carriedTimers } = this.#plan;
    const books = await this.#inputBuilder.booksFor(generation, native);
    const input = await this.#inputBuilder.inputFor(generation, { books, lines, budget });
    const running = carriedTimers ? [...inReplies(input.timers), ...carriedTimers] : input.timers;
    const ours = notEndedByCommand(held, running);
    // The host's dry runs know no timers, so neither do those of books that follow its rules.
    const timers = generation.dryRun ? inReplies(ours) : adoptTimers(ours, timersStartedByHost(held, lines.length));
    const externalActivations = [
      ...similar.externalActivations,
      ...summoned.flatMap((entry) => toExternalActivations(entry, books)),
      ...forced,
    ];
    return { ...input, timers, externalActivations };
  }

  async onHostPass(pass: HostPass, summoned: readonly NativeEntry[]): Promise<void> {
    const { generation, readLines, record } = this.#plan;
    if (!record) return;
    const watched =
      this.#watched.get(pass.activated) ??
      new ObservedHostScan(
        await this.#inputBuilder.inputFor(generation, { books: [], lines: readLines(), budget: pass.budget }),
        summoned,
      );
    this.#watched.set(pass.activated, watched);
    watched.note(pass);
  }

  onPromptBuilt(activated: readonly NativeEntry[]): void {
    const own = this.#own.find(({ delivered }) => activated.some((entry) => delivered.has(entry))) ?? this.#own.at(-1);
    const unheard = this.#plan.forced.filter(({ book }) => own?.input.books.every((one) => one.book.label.id !== book));
    this.#plan.record?.(own ? this.#ownOutcome(own, activated) : this.#watchedOutcome(activated), unheard);
  }

  #ownOutcome({ input, result: decided, delivered, held }: OwnScan, activated: readonly NativeEntry[]): ScanOutcome {
    const result = withoutWithdrawn(decided, delivered, activated);
    const { length } = input.chat;
    const { passages, similar } = this.#plan;
    const nativeEntryOf = ({ book, uid }: Timer) => {
      const entry = input.books.find((active) => active.book.label.id === book)?.book.get(uid)?.entry;
      return entry && nativeOf(entry);
    };
    return {
      scan: result,
      metadata: {
        ...this.#metadata('roleforge', input.budget, length),
        passages: passages.map(({ text, ...passage }) => ({ ...passage, tokens: estimateTokens(text) })),
        similarity: input.books.some(({ book }) => book.stats.hasVectorized) ? similar.similarity : undefined,
      },
      onReply: () => mirrorTimers(result.timers, { length, held }, nativeEntryOf),
    };
  }

  #watchedOutcome(activated: readonly NativeEntry[]): ScanOutcome {
    const scans = [...this.#watched.values()];
    const watched = scans.find((one) => activated.some((entry) => one.saw(entry))) ?? scans.at(-1);
    const length = watched?.input.chat.length ?? this.#plannedLength;
    const timers = allHostTimers(copyHostTimers(), length).filter(({ left }) => left > 0);
    return {
      scan: watched?.outline(activated, timers) ?? { activations: [], rejections: new Map(), timers },
      metadata: {
        ...this.#metadata('sillytavern', watched?.input.budget ?? expectedBudget(), length),
        similarity: watched?.hasVectorized ? this.#plan.similar.similarity : undefined,
      },
      explain: watched && ((activations) => watched.explain(activations)),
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
      passages: [],
      noteOn: isAuthorsNoteOn(),
      asSaved: (entry) => nativeOf(entry) ?? entry,
    };
  }
}

const inReplies = (timers: readonly Timer[]): Timer[] => timers.filter(({ unit }) => unit === 'replies');

/** An entry that another extension has forced. Library books are named by their title, as it knows no other name. */
function toExternalActivations(summoned: NativeEntry, books: readonly ActiveBook[]): ExternalActivation[] {
  const book = books.find((active) => active.book.label.name === summoned.world)?.book;
  const known = book?.get(Number(summoned.uid))?.entry;
  if (!book || !known) return [];
  const entry = book.label.native ? readNative(summoned, known.uid) : undefined;
  return [{ book: book.label.id, uid: known.uid, reason: externalReason(known), entry }];
}
