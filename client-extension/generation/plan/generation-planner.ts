import type { ReadonlySignal } from '@preact/signals';
import { difference } from 'lodash-es';
import { isGroupTimer } from '../../../shared/engine/groups/group-cooldowns';
import type { IndexedBook } from '../../../shared/engine/indexed-book';
import type { ExternalActivation } from '../../../shared/engine/scan-input';
import { timersOf } from '../../../shared/record/chat-timers';
import { speaker } from '../../host/chat/characters';
import { chatMessages, isGroupChat } from '../../host/chat/chat';
import { onChatOpened, onGenerationOver } from '../../host/chat/chat-events';
import type { GenerationHandler, HostGeneration } from '../../host/lore/hooks/scan-callbacks';
import type { LoadedEntries } from '../../host/lore/native-books';
import { preparedLines, rebuiltLines } from '../../host/lore/scan-text';
import { loadWorldInfoModules } from '../../host/lore/world-info-modules';
import { worldInfoEmbedding } from '../../host/models/embeddings';
import { resetWarning, warnOnce } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { chatHasCampaignId } from '../../library/chat-binding';
import type { Generation } from '../generation-api';
import type { Recorder, ScanOutcome } from '../recorder';
import { RunningGeneration } from '../scan/running-generation';
import { nextGeneration, type ScanInputBuilder } from '../scan/scan-input-builder';
import { reportEngineFailure, warnOfBrokenLinks } from '../scan/scan-notices';
import type { UnrecordedTimers } from '../timers/timed-effect-answers';
import { chatSteering } from './chat-steering';
import { forcedInto } from './forced-keys';
import { anyForgiving, awaitWordList, keyMatching } from './key-matching';
import { SimilaritySearch } from './similarity';
import { carriedOverToolCall, type PastRequest } from './tool-calls';
import { withTimeout } from './with-timeout';

/** How long a message waits for lore that has never loaded, and how long for an update to lore that has. */
const FIRST_LOAD_MS = 4000;
const CATCH_UP_MS = 250;

/** Decides at the start of each generation whether our engine scans it, and fetches what that scan needs. */
export class GenerationPlanner {
  readonly #inputBuilder: ScanInputBuilder;
  readonly #recorder: Recorder;
  readonly #scansNativeBooks: ReadonlySignal<boolean>;
  readonly #similarity = new SimilaritySearch();
  #forced: readonly ExternalActivation[] = [];
  #lastRequest: PastRequest | undefined;
  /** True if the lore was late for the last generation, in which case the next one waits less. */
  #late = false;
  unrecordedTimers: UnrecordedTimers | undefined;

  constructor(
    inputBuilder: ScanInputBuilder,
    recorder: Recorder,
    scansNativeBooks: ReadonlySignal<boolean>,
    signal: AbortSignal,
  ) {
    this.#inputBuilder = inputBuilder;
    this.#recorder = recorder;
    this.#scansNativeBooks = scansNativeBooks;
    onChatOpened(() => {
      this.#forced = [];
      this.#lastRequest = undefined;
      this.unrecordedTimers = undefined;
      resetWarning('links');
    }, signal);
    onGenerationOver(() => {
      this.unrecordedTimers = undefined;
    }, signal);
  }

  /** The entries that are forced into the next reply. */
  get forced(): readonly ExternalActivation[] {
    return this.#forced;
  }

  force(externalActivations: readonly ExternalActivation[]): void {
    this.#forced = [...this.#forced, ...externalActivations];
  }

  /** Loads and indexes ahead of time what would otherwise delay the next message. */
  async warmUp(): Promise<void> {
    await Promise.all([loadWorldInfoModules(), this.#inputBuilder.ready()]);
    if (worldInfoEmbedding()) this.#similarity.prepare(await this.#campaignBooks(nextGeneration()));
  }

  async prepare(hostGeneration: HostGeneration): Promise<GenerationHandler | undefined> {
    try {
      return await this.#plan(hostGeneration);
    } catch (error) {
      reportEngineFailure(error);
      return undefined;
    }
  }

  /** Adds the campaign's entries to another extension's scan, which waits for them as a message would. */
  async addCampaignToOutsideScan(loaded: LoadedEntries): Promise<boolean> {
    if (!chatHasCampaignId()) return false;
    await loadWorldInfoModules();
    await this.#waitUntilReady();
    return this.#inputBuilder.addCampaign(nextGeneration(), loaded, 'host');
  }

  async #plan({ trigger, dryRun, prepared }: HostGeneration): Promise<GenerationHandler> {
    const inputBuilder = this.#inputBuilder;
    const makesReply = !dryRun && trigger !== 'quiet' && trigger !== 'impersonate';
    if (makesReply || trigger === 'impersonate') this.#recorder.setPending();
    await loadWorldInfoModules();
    if (!dryRun) await Promise.all([this.#awaitLore(), awaitWordList()]);

    const chat = chatMessages();
    const messages = chat.slice(0, trigger === 'swipe' ? -1 : undefined);
    const generation: Generation = { trigger, dryRun, speaker: speaker(), messages };
    const again = trigger === 'swipe' || trigger === 'continue' ? forcedInto(chat.at(-1)) : [];
    const carried = carriedOverToolCall(makesReply ? this.#lastRequest : undefined, generation);
    const forced = makesReply ? [...again, ...carried.forced, ...this.#forced] : [];
    const [additions, similar] = await Promise.all([
      inputBuilder.contributors.additions(generation, inputBuilder.hasCampaign),
      this.#findSimilar(generation, prepared),
    ]);
    const steering = chatSteering();
    const hasOwnLore = inputBuilder.library.activeBooks.peek().length + additions.length + forced.length > 0;
    // A reply that SillyTavern scanned would not pass these on, as when a character without that book speaks.
    const isGroupCooling = timersOf(generation.messages, trigger).some(
      (timer) => isGroupTimer(timer) && timer.left > 0,
    );
    return new RunningGeneration(
      {
        generation,
        prepared,
        readLines: () => (prepared ? preparedLines(prepared) : rebuiltLines(generation.messages)),
        carriedTimers: carried.timers,
        takesOver:
          hasOwnLore ||
          isGroupCooling ||
          steering.length > 0 ||
          this.#scansNativeBooks.peek() ||
          anyForgiving(keyMatching().peek()),
        forced,
        steering,
        similar,
        additions,
        onScanned: makesReply ? (unrecordedTimers) => Object.assign(this, { unrecordedTimers }) : undefined,
        record: makesReply ? (outcome, unscanned) => this.#record(outcome, forced, unscanned) : undefined,
      },
      inputBuilder,
    );
  }

  /** As in SillyTavern, dry runs and quiet generations skip the vector search. */
  async #findSimilar(generation: Generation, prepared: HostGeneration['prepared']) {
    const searches = prepared && generation.trigger !== 'quiet' && worldInfoEmbedding();
    return this.#similarity.find(searches ? await this.#campaignBooks(generation) : [], prepared ?? []);
  }

  async #campaignBooks(generation: Generation): Promise<IndexedBook[]> {
    return (await this.#inputBuilder.booksFor(generation, { books: [], withCampaign: false })).map(({ book }) => book);
  }

  #record(outcome: ScanOutcome, forced: readonly ExternalActivation[], unscanned: readonly ExternalActivation[]): void {
    this.#lastRequest = { messages: outcome.metadata.messages, forced, timers: outcome.scan.timers };
    // A member's own book is active only when that member replies, so entries forced from it stay forced until then.
    const spent = isGroupChat() ? difference(forced, unscanned) : forced;
    const onReply = () => {
      this.#forced = difference(this.#forced, spent);
      this.unrecordedTimers = undefined;
      outcome.onReply?.();
    };
    this.#recorder.setPending({ ...outcome, onReply });
  }

  /** Resolves to whether the campaign's lore was ready in time. */
  async #waitUntilReady(): Promise<boolean> {
    const { campaignBooks, contributors } = this.#inputBuilder;
    const loaded = this.#inputBuilder.hasCampaign && campaignBooks.missing.length === 0 && contributors.loaded;
    const ready = () => this.#inputBuilder.ready().then(() => true);
    return (await withTimeout(loaded || this.#late ? CATCH_UP_MS : FIRST_LOAD_MS, ready)) ?? false;
  }

  async #awaitLore(): Promise<void> {
    const { library, campaignBooks } = this.#inputBuilder;
    if (!chatHasCampaignId()) return;
    const inTime = await this.#waitUntilReady();
    this.#late = !inTime;

    const missing = campaignBooks.missing.map(({ name }) => name).join(', ');
    if (missing) warnOnce('lore', t`The message went out without ${missing}, which could not be loaded in time.`);
    else if (library.campaignUnavailable.peek() || (!inTime && !this.#inputBuilder.hasCampaign)) {
      warnOnce(
        'lore',
        t`The message went out without its campaign's lore, as the library did not load. Open RoleForge to see why.`,
      );
    } else resetWarning('lore');
    await warnOfBrokenLinks(library.activeBooks.peek());
  }
}
