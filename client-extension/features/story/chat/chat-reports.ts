import { type ChatState, storyRoutes } from '../../../../shared/contract/subjects/story-routes';
import { Refusal } from '../../../../shared/errors/refusal';
import type { Campaign } from '../../../../shared/lore/world';
import { diffAnchors } from '../../../../shared/story/anchor-diff';
import type { Backend } from '../../../backend/backend';
import { coalesce } from '../../../backend/coalesce';
import { REQUEST_TIMEOUT_MS } from '../../../backend/queries/query';
import { isNoAnswer } from '../../../backend/transport';
import type { ChatIdentity } from './chat-identity';

/** The open chat, while it is bound to a campaign. */
export interface CampaignChat {
  readonly campaign: Campaign;
  readonly chat: ChatIdentity;
  /** Whether the chat had been played when this page first saw it in the campaign. */
  readonly joinedLate: boolean;
  /** The chat's state when it was last read from SillyTavern. */
  state: ChatState;
  /** The chat's state when it opened. Cleared once the core has been sent that opening. */
  stateAtOpen?: ChatState;
  /** The anchors in this page's last successful report, on which the next diff is based. */
  reportedAnchors?: readonly string[];
}

/** Reports each chat's state to the core, so that a later chat can continue from it. */
export class ChatReports {
  readonly #backend: Backend;
  /** Chats whose latest state is not reported yet. A chat stays here after it has closed. */
  readonly #unreported = new Set<CampaignChat>();
  readonly #sending = coalesce(() => this.#sendPending());

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** Reports the chat in the background, which makes it the campaign's most recently played chat. */
  markPlayed(campaignChat: CampaignChat): void {
    this.#unreported.add(campaignChat);
    void this.flush();
  }

  /** Sends every pending report. Never rejects. */
  flush(): Promise<void> {
    return this.#sending();
  }

  /**
   * Fetches a chat's lineage. Its state is sent along only if the chat has just opened or the core does not know it,
   * because another tab may have played it further since.
   */
  async lineageOf(campaignChat: CampaignChat, options: { signal: AbortSignal }) {
    const backend = this.#backend;
    const { stateAtOpen } = campaignChat;
    const { params, body } = reportOf(campaignChat);
    const read = async () => ({ ...(await backend.call(storyRoutes.getLineage, { params }, options)), isNew: false });
    if (!stateAtOpen) {
      try {
        return await read();
      } catch (error) {
        if (!(error instanceof Refusal && error.kind === 'not-found')) throw error;
      }
    }
    try {
      const entered = await backend.call(storyRoutes.registerChat, { params, body }, options);
      campaignChat.reportedAnchors = body.anchors;
      if (campaignChat.stateAtOpen === stateAtOpen) campaignChat.stateAtOpen = undefined;
      return entered;
    } catch (error) {
      if (!(error instanceof Refusal && error.kind === 'disk-full')) throw error;
      // A chat that the core knows keeps its story on a disk that takes no writes.
      return read().catch(() => Promise.reject(error));
    }
  }

  async #sendPending(): Promise<void> {
    for (const campaignChat of [...this.#unreported]) {
      this.#unreported.delete(campaignChat);
      // The next message or reconnect makes up for a call that fails.
      await this.#report(campaignChat).catch((error) => isNoAnswer(error) && this.#unreported.add(campaignChat));
    }
  }

  /** Sends the diff since the last report, or the whole state if the core refuses the diff. */
  async #report(campaignChat: CampaignChat): Promise<void> {
    const backend = this.#backend;
    const options = { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
    const { params, body } = reportOf(campaignChat);
    const { name, messageCount, anchors } = body;
    const diff = campaignChat.reportedAnchors && {
      name,
      messageCount,
      ...diffAnchors(campaignChat.reportedAnchors, anchors),
    };
    const sendWhole = () => backend.call(storyRoutes.putChatState, { params, body }, options);
    if (!diff) await sendWhole();
    else {
      await backend
        .call(storyRoutes.patchChatState, { params, body: diff }, options)
        .catch((error) => (isNoAnswer(error) ? Promise.reject(error) : sendWhole()));
    }
    campaignChat.reportedAnchors = anchors;
  }
}

function reportOf({ campaign, chat, state, joinedLate }: CampaignChat) {
  return { params: { id: campaign.id, chatId: chat.id }, body: { ...state, branchOf: chat.branchOf, joinedLate } };
}
