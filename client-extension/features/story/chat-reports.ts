import { type ChatState, storyRoutes } from '../../../shared/contract/story-routes';
import { Refusal } from '../../../shared/errors/refusal';
import type { Campaign } from '../../../shared/lore/world';
import { anchorNews } from '../../../shared/story/anchor-news';
import { type Backend, isNoAnswer } from '../../backend/backend';
import { coalesce } from '../../library/coalesce';
import type { ChatIdentity } from './chat-identity';

export const ANSWER_WITHIN_MS = 30_000;

/** The open chat, while it is bound to a campaign. */
export interface Sitting {
  readonly campaign: Campaign;
  readonly chat: ChatIdentity;
  /** How the chat stood when it was last looked at. */
  state: ChatState;
  /** How it stood as it opened, until the plugin has heard of that opening. */
  opening?: ChatState;
  /** The anchors that the plugin last took from this page. */
  told?: readonly string[];
}

/** Keeps the plugin told of how each chat stands, so that a later chat can continue from it. */
export class ChatReports {
  readonly #backend: Backend;
  /** Sittings whose latest state the plugin has not had. One stays here after its chat has closed. */
  readonly #untold = new Set<Sitting>();
  readonly #telling = coalesce(() => this.#tell());

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** Makes its chat the campaign's chat played last, in the background. */
  played(sitting: Sitting): void {
    this.#untold.add(sitting);
    void this.flush();
  }

  /** Never rejects. */
  flush(): Promise<void> {
    return this.#telling.run();
  }

  /** A chat's state goes only as it opens or is played: another tab may since have played it further. */
  async lineageOf(sitting: Sitting, options: { signal: AbortSignal }) {
    const backend = this.#backend;
    const { opening } = sitting;
    const { params, body } = reportOf(sitting);
    if (!opening) {
      try {
        return { ...(await backend.call(storyRoutes.getLineage, { params }, options)), isNew: false };
      } catch (error) {
        if (!(error instanceof Refusal && error.kind === 'not-found')) throw error;
      }
    }
    const entered = await backend.call(storyRoutes.registerChat, { params, body }, options);
    sitting.told = body.anchors;
    if (sitting.opening === opening) sitting.opening = undefined;
    return entered;
  }

  async #tell(): Promise<void> {
    for (const sitting of [...this.#untold]) {
      this.#untold.delete(sitting);
      // The next message or reconnect makes up for a call that fails.
      await this.#report(sitting).catch((error) => isNoAnswer(error) && this.#untold.add(sitting));
    }
  }

  /** Sends what has changed since the last report, or the whole state if the plugin cannot build on that one. */
  async #report(sitting: Sitting): Promise<void> {
    const backend = this.#backend;
    const options = { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) };
    const { params, body } = reportOf(sitting);
    const { name, messageCount, anchors } = body;
    const news = sitting.told && { name, messageCount, ...anchorNews(sitting.told, anchors) };
    const sendWhole = () => backend.call(storyRoutes.putChatState, { params, body }, options);
    if (!news) await sendWhole();
    else {
      await backend
        .call(storyRoutes.patchChatState, { params, body: news }, options)
        .catch((error) => (isNoAnswer(error) ? Promise.reject(error) : sendWhole()));
    }
    sitting.told = anchors;
  }
}

function reportOf({ campaign, chat, state }: Sitting) {
  return { params: { id: campaign.id, chatId: chat.id }, body: { ...state, branchOf: chat.branchOf } };
}
