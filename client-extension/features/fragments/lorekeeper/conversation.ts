import { signal } from '@preact/signals';
import { memoize } from 'lodash-es';
import { routes } from '../../../../shared/contract/routes';
import { errorMessage } from '../../../../shared/errors/error-message';
import type { Exchange } from '../../../../shared/fragments/lorekeeper';
import { askModel, whyNoModel } from '../../../host/models/ask-model';
import { t } from '../../../host/translate';
import type { FragmentStore } from '../fragment-store';
import { embeddingHits } from '../search/search';

const REPLY_TOKENS = 600;

/** A question that the Lorekeeper has not answered yet. */
export interface PendingQuestion {
  readonly question: string;
  /** Set once the core has stored the question. */
  readonly exchangeId?: number;
  stop(): void;
}

/** One scope's conversation with the Lorekeeper. It lives outside the view, so closing the panel stops no answer. */
export class Conversation {
  readonly draft = signal('');
  readonly pending = signal<PendingQuestion | undefined>(undefined);
  /** Why the last question got no answer. */
  readonly failure = signal<string | undefined>(undefined);
  /** The exchange that was just finished, shown until the stored conversation has it. */
  #latest: Exchange | undefined;
  readonly #store: FragmentStore;

  constructor(store: FragmentStore) {
    this.#store = store;
    // The latest answer may quote text that has just been resealed.
    store.resealCount.subscribe(() => {
      this.#latest = undefined;
    });
  }

  /** Resolves to `undefined` if the user stops it. The answer is `null` where no model is connected. */
  async ask(question: string): Promise<Exchange | undefined> {
    if (this.pending.peek()) throw new Error(t`The Lorekeeper is still answering the last question.`);
    const controller = new AbortController();
    this.pending.value = { question, stop: () => controller.abort() };
    this.failure.value = undefined;
    try {
      const resealCount = this.#store.resealCount.peek();
      const exchange = await this.#requestAnswer(question, controller.signal);
      if (resealCount === this.#store.resealCount.peek()) this.#latest = exchange;
      return exchange;
    } catch (error) {
      // Put a question that was never stored back into the text box, so that it is not lost.
      if (this.pending.peek()?.exchangeId === undefined) this.draft.value ||= question;
      if (controller.signal.aborted) return undefined;
      this.failure.value = errorMessage(error);
      throw error;
    } finally {
      this.pending.value = undefined;
    }
  }

  /**
   * Like `ask`, but reports errors through `failure`. While another question is pending, this one becomes the draft.
   */
  submit(question: string): void {
    if (this.pending.peek()) this.draft.value ||= question;
    else this.ask(question).catch(() => undefined);
  }

  /** Loads the stored exchanges. They replace `#latest` if that was finished before this request began. */
  async load(signal: AbortSignal): Promise<Exchange[]> {
    const { app, scopeRequest } = this.#store;
    const finished = this.#latest;
    const stored = await app.backend.call(routes.getConversation, scopeRequest, { signal });
    if (this.#latest === finished) this.#latest = undefined;
    return stored;
  }

  /** The exchanges to show: those stored, less the one being asked, plus one that has only just been answered. */
  withLatest(stored: readonly Exchange[]): Exchange[] {
    const latest = this.#latest;
    const others = stored.filter(({ id }) => id !== this.pending.value?.exchangeId && id !== latest?.id);
    return latest ? [...others, latest] : others;
  }

  async #requestAnswer(question: string, signal: AbortSignal): Promise<Exchange> {
    const { app, scope } = this.#store;
    const body = { ...scope, question, embeddingHits: await embeddingHits(this.#store, question, 'search', signal) };
    signal.throwIfAborted();
    const { exchange, prompt } = await app.backend.call(routes.askLorekeeper, { body });
    this.pending.value = { ...(this.pending.peek() as PendingQuestion), exchangeId: exchange.id };
    if (!prompt || whyNoModel()) return exchange;
    const request = { system: prompt.system, prompt: prompt.user, replyTokens: REPLY_TOKENS };
    const answer = await askModel(request, { signal });
    return app.backend.call(routes.answerExchange, { params: { id: exchange.id }, body: { answer } });
  }
}

export const conversationOf = memoize((store: FragmentStore) => new Conversation(store));
