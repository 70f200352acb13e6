import type { ReadonlySignal } from '@preact/signals';
import { difference } from 'lodash-es';
import type { IndexedBook } from '../../shared/engine/indexed-book';
import type { Summons } from '../../shared/engine/scan-input';
import { chatMessages, isGroupChat } from '../host/chat/chat';
import { onChatOpened } from '../host/chat/chat-events';
import type { GenerationHandler, HostGeneration } from '../host/lore/scan-hooks';
import { preparedLines, rebuiltLines } from '../host/lore/scan-text';
import { loadWorldInfoModules } from '../host/lore/world-info-modules';
import { worldInfoEmbedding } from '../host/models/embeddings';
import { resetWarning, warnOnce } from '../host/page/toasts';
import { t } from '../host/translate';
import { chatHasCampaignId } from '../library/chat-binding';
import { within } from './deadline';
import { forcedInto } from './forced-keys';
import type { Turn } from './generation-api';
import { LiveTurn } from './live-turn';
import type { Outcome, Recorder } from './recorder';
import { tellOfEngineFailure } from './scan-notices';
import { SimilaritySearch } from './similarity';
import { type Stage, turnAtEnd } from './stage';
import { carriedOver, type PastRequest } from './tool-calls';

/** How long a message waits for lore that has never been loaded, and for a change to lore that has. */
const FIRST_LOAD_MS = 4000;
const CATCH_UP_MS = 250;

/** Decides, as each generation begins, whether our engine scans it, and gathers what must be fetched for that. */
export class TurnPlanner {
  readonly #stage: Stage;
  readonly #recorder: Recorder;
  readonly #scansNativeBooks: ReadonlySignal<boolean>;
  readonly #similarity = new SimilaritySearch();
  #forced: readonly Summons[] = [];
  #lastRequest: PastRequest | undefined;
  /** The lore was late for the last turn, so the next does not wait as long. */
  #late = false;

  constructor(stage: Stage, recorder: Recorder, scansNativeBooks: ReadonlySignal<boolean>, signal: AbortSignal) {
    this.#stage = stage;
    this.#recorder = recorder;
    this.#scansNativeBooks = scansNativeBooks;
    onChatOpened(() => {
      this.#forced = [];
      this.#lastRequest = undefined;
    }, signal);
  }

  force(summons: readonly Summons[]): void {
    this.#forced = [...this.#forced, ...summons];
  }

  /** Does ahead of time what would otherwise delay the next message. */
  async warmUp(): Promise<void> {
    await Promise.all([loadWorldInfoModules(), this.#stage.ready()]);
    if (worldInfoEmbedding()) this.#similarity.prepare(await this.#campaignBooks(turnAtEnd()));
  }

  async prepare(hostTurn: HostGeneration): Promise<GenerationHandler | undefined> {
    try {
      return await this.#plan(hostTurn);
    } catch (error) {
      tellOfEngineFailure(error);
      return undefined;
    }
  }

  async #plan({ trigger, dryRun, prepared }: HostGeneration): Promise<GenerationHandler> {
    const stage = this.#stage;
    const makesReply = !dryRun && trigger !== 'quiet' && trigger !== 'impersonate';
    if (makesReply || trigger === 'impersonate') this.#recorder.expect();
    await loadWorldInfoModules();
    if (!dryRun) await this.#awaitLore();

    const chat = chatMessages();
    const turn: Turn = { trigger, dryRun, messages: chat.slice(0, trigger === 'swipe' ? -1 : undefined) };
    const again = trigger === 'swipe' || trigger === 'continue' ? forcedInto(chat.at(-1)) : [];
    const carried = carriedOver(makesReply ? this.#lastRequest : undefined, turn);
    const forced = makesReply ? [...again, ...carried.forced, ...this.#forced] : [];
    const [passages, similar] = await Promise.all([
      stage.hasCampaign ? stage.contributors.passages(turn) : [],
      this.#findSimilar(turn, prepared),
    ]);
    const hasOwnLore = stage.library.activeBooks.peek().length + passages.length + forced.length > 0;
    return new LiveTurn(
      {
        turn,
        readLines: () => (prepared ? preparedLines(prepared) : rebuiltLines(turn.messages)),
        carriedTimers: carried.timers,
        takesOver: hasOwnLore || this.#scansNativeBooks.peek(),
        forced,
        similar,
        passages,
        record: makesReply ? (outcome, unheard) => this.#record(outcome, forced, unheard) : undefined,
      },
      stage,
    );
  }

  /** As in SillyTavern, neither a dry run nor a quiet generation searches by meaning. */
  async #findSimilar(turn: Turn, prepared: HostGeneration['prepared']) {
    const searches = prepared && turn.trigger !== 'quiet' && worldInfoEmbedding();
    return this.#similarity.find(searches ? await this.#campaignBooks(turn) : [], prepared ?? []);
  }

  async #campaignBooks(turn: Turn): Promise<IndexedBook[]> {
    return (await this.#stage.booksFor(turn, [])).map(({ book }) => book);
  }

  #record(outcome: Outcome, forced: readonly Summons[], unheard: readonly Summons[]): void {
    this.#lastRequest = { messages: outcome.circumstances.messages, forced, timers: outcome.scan.timers };
    // A member's own book is active only on that member's turn, so what was forced from it waits for that.
    const spent = isGroupChat() ? difference(forced, unheard) : forced;
    const onReply = () => {
      this.#forced = difference(this.#forced, spent);
      outcome.onReply?.();
    };
    this.#recorder.expect({ ...outcome, onReply });
  }

  async #awaitLore(): Promise<void> {
    const { library, campaignBooks, contributors } = this.#stage;
    if (!chatHasCampaignId()) return;
    const loaded = this.#stage.hasCampaign && campaignBooks.missing.length === 0 && contributors.loaded;
    const inTime = await within(loaded || this.#late ? CATCH_UP_MS : FIRST_LOAD_MS, () =>
      this.#stage.ready().then(() => true),
    );
    this.#late = !inTime;

    const missing = campaignBooks.missing.map(({ name }) => name).join(', ');
    if (missing) warnOnce('lore', t`The message went out without ${missing}, which could not be loaded in time.`);
    else if (library.campaignUnavailable.peek() || (!inTime && !this.#stage.hasCampaign)) {
      warnOnce(
        'lore',
        t`The message went out without its campaign's lore, as the RoleForge server plugin did not answer.`,
      );
    } else resetWarning('lore');
  }
}
