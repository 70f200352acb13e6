import { type ChatState, storyRoutes } from '../../../../shared/contract/story-routes';
import { Refusal } from '../../../../shared/errors/refusal';
import type { Campaign } from '../../../../shared/lore/world';
import { diffAnchors } from '../../../../shared/story/anchor-diff';
import type { Backend } from '../../../backend/backend';
import { coalesce } from '../../../backend/coalesce';
import { isNoAnswer } from '../../../backend/transport';
import type { ChatIdentity } from './chat-identity';

export const REQUEST_TIMEOUT_MS = 30_000;

/** The open chat, while it is bound to a campaign. */
export interface CampaignChat {
  readonly campaign: Campaign;
  readonly chat: ChatIdentity;
  /** How the chat stood when it was last looked at. */
  state: ChatState;
  /** How it stood as it opened, until the plugin has heard of that opening. */
  stateAtOpen?: ChatState;
  /** The anchors that the plugin last took from this page. */
  reportedAnchors?: readonly string[];
}

/** Keeps the plugin told of how each chat stands, so that a later chat can continue from it. */
export class ChatReports {
  readonly #backend: Backend;
  /** Sittings whose latest state the plugin has not had. One stays here after its chat has closed. */
  readonly #untold = new Set<CampaignChat>();
  readonly #telling = coalesce(() => this.#tell());

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** Makes its chat the campaign's chat played last, in the background. */
  markPlayed(campaignChat: CampaignChat): void {
    this.#untold.add(campaignChat);
    void this.flush();
  }

  /** Never rejects. */
  flush(): Promise<void> {
    return this.#telling();
  }

  /** A chat's state goes only as it opens or is played: another tab may since have played it further. */
  async lineageOf(campaignChat: CampaignChat, options: { signal: AbortSignal }) {
    const backend = this.#backend;
    const { stateAtOpen } = campaignChat;
    const { params, body } = reportOf(campaignChat);
    if (!stateAtOpen) {
      try {
        return { ...(await backend.call(storyRoutes.getLineage, { params }, options)), isNew: false };
      } catch (error) {
        if (!(error instanceof Refusal && error.kind === 'not-found')) throw error;
      }
    }
    const entered = await backend.call(storyRoutes.registerChat, { params, body }, options);
    campaignChat.reportedAnchors = body.anchors;
    if (campaignChat.stateAtOpen === stateAtOpen) campaignChat.stateAtOpen = undefined;
    return entered;
  }

  async #tell(): Promise<void> {
    for (const campaignChat of [...this.#untold]) {
      this.#untold.delete(campaignChat);
      // The next message or reconnect makes up for a call that fails.
      await this.#report(campaignChat).catch((error) => isNoAnswer(error) && this.#untold.add(campaignChat));
    }
  }

  /** Sends what has changed since the last report, or the whole state if the plugin cannot build on that one. */
  async #report(campaignChat: CampaignChat): Promise<void> {
    const backend = this.#backend;
    const options = { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
    const { params, body } = reportOf(campaignChat);
    const { name, messageCount, anchors } = body;
    const news = campaignChat.reportedAnchors && {
      name,
      messageCount,
      ...diffAnchors(campaignChat.reportedAnchors, anchors),
    };
    const sendWhole = () => backend.call(storyRoutes.putChatState, { params, body }, options);
    if (!news) await sendWhole();
    else {
      await backend
        .call(storyRoutes.patchChatState, { params, body: news }, options)
        .catch((error) => (isNoAnswer(error) ? Promise.reject(error) : sendWhole()));
    }
    campaignChat.reportedAnchors = anchors;
  }
}

function reportOf({ campaign, chat, state }: CampaignChat) {
  return { params: { id: campaign.id, chatId: chat.id }, body: { ...state, branchOf: chat.branchOf } };
}
