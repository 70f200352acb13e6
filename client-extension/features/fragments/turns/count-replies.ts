import { routes } from '../../../../shared/contract/routes';
import { errorMessage } from '../../../../shared/errors/error-message';
import { isToolCall, type Message } from '../../../../shared/lore/message';
import { readRecord } from '../../../../shared/record/record';
import { randomId } from '../../../../shared/text/random-id';
import { chatMessages } from '../../../host/chat/chat';
import { getChatMetadata, saveChatMetadata } from '../../../host/chat/chat-metadata';
import { notify, resetWarning, warnOnce } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import type { FragmentStores } from '../fragment-stores';

const NOTE = 'economyId';
const FAULT = 'fragment-economy';

/** Survives a rename, and a branch inherits it, so replaying the same stretch in a branch earns nothing. */
function economyId(): string {
  const noted = getChatMetadata(NOTE);
  if (typeof noted === 'string') return noted;
  const id = randomId();
  void saveChatMetadata(NOTE, id);
  return id;
}

/** Hidden replies count, or hiding would stop the earning. Comments and the host's notices have a `type`. */
const lengthensChat = (message: Message) =>
  !message.is_user && !isToolCall(message) && message.extra?.type === undefined;

/** The plugin goes by the chat's length, and would pay for a swipe on a greeting or on a message that was typed in. */
function isReworked(message: Message | undefined): boolean {
  const trigger = readRecord(message)?.detail?.trigger;
  return trigger === 'swipe' || trigger === 'continue';
}

/** Tells the plugin of each reply while the campaign's economy is on. The plugin decides whether it counts. */
export function countRepliesForTurns({ app, forCampaign }: FragmentStores, lifetime: AbortSignal): void {
  async function report(messageId: number): Promise<void> {
    if (isReworked(chatMessages()[messageId])) return;
    const store = forCampaign.peek();
    const id = store?.scope.campaignId;
    if (!store || typeof id !== 'number' || store.earnedTurns.peek().repliesPerTurn === null) return;
    const body = { chatId: economyId(), replyCount: chatMessages().filter(lengthensChat).length };
    try {
      const { earnedTurn, turns } = await app.backend.call(routes.reportReply, { params: { id }, body });
      resetWarning(FAULT);
      if (earnedTurn) notify('success', t`You have earned a turn of deciphering. Turns in hand: ${turns}.`);
    } catch (error) {
      warnOnce(FAULT, t`This reply was not counted towards a turn: ${errorMessage(error)}`);
    }
  }
  app.generation.onRecord(report, lifetime);
}
