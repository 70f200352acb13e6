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

/** A question on its way. */
export interface PendingQuestion {
  readonly question: string;
  /** Known once the plugin has stored it. */
  readonly exchangeId?: number;
  stop(): void;
}

/** One scope's talk with the Lorekeeper. It goes on while the panel is closed or on another tab. */
export class Conversation {
  readonly draft = signal('');
  readonly pending = signal<PendingQuestion | undefined>(undefined);
  /** Why the last question got no answer. */
  readonly failure = signal<string | undefined>(undefined);
  /** The exchange that was just finished, shown until the stored conversation has it. */
  #latest: Exchange | undefined;
  readonly #archive: FragmentStore;

  constructor(store: FragmentStore) {
    this.#archive = store;
    // An answer may quote what has been sealed again.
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
      const sealings = this.#archive.resealCount.peek();
      const exchange = await this.#consult(question, controller.signal);
      if (sealings === this.#archive.resealCount.peek()) this.#latest = exchange;
      return exchange;
    } catch (error) {
      // A question that was not even stored goes back into the box.
      if (this.pending.peek()?.exchangeId === undefined) this.draft.value ||= question;
      if (controller.signal.aborted) return undefined;
      this.failure.value = errorMessage(error);
      throw error;
    } finally {
      this.pending.value = undefined;
    }
  }

  /** For the panel, where `failure` shows what goes wrong. While another is being answered, it waits in the box. */
  submit(question: string): void {
    if (this.pending.peek()) this.draft.value ||= question;
    else this.ask(question).catch(() => undefined);
  }

  /** The stored exchanges. They have the last word on any that was finished before they were asked for. */
  async load(signal: AbortSignal): Promise<Exchange[]> {
    const { app, scopeRequest } = this.#archive;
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

  async #consult(question: string, signal: AbortSignal): Promise<Exchange> {
    const { app, scope } = this.#archive;
    const body = { ...scope, question, embeddingHits: await embeddingHits(this.#archive, question, 'search', signal) };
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
