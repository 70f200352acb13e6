import { routes } from '../../../shared/contract/routes';
import type { Message } from '../../../shared/lore/message';
import { errorMessage } from '../../../shared/text/error-message';
import { randomId } from '../../../shared/text/random-id';
import { chatMessages, chatNote, setChatNote } from '../../host/chat';
import { faultEnded, notify, warnOnce } from '../../host/notices';
import { t } from '../../host/translate';
import type { Archives } from './archives';

const NOTE = 'economyId';
const FAULT = 'fragment-economy';

/** Survives a rename, and a branch inherits it, so replaying the same stretch in a branch earns nothing. */
function economyId(): string {
  const noted = chatNote(NOTE);
  if (typeof noted === 'string') return noted;
  const id = randomId();
  void setChatNote(NOTE, id);
  return id;
}

/** Hidden replies count, or hiding would stop the earning. Comments and the host's notices have a `type`. */
const isReply = (message: Message) => !message.is_user && message.extra?.type === undefined;

/** Tells the plugin of each reply while the campaign's economy is on. The plugin decides whether it counts. */
export function earnTurns({ app, played }: Archives, lifetime: AbortSignal): void {
  async function report(): Promise<void> {
    const archive = played.peek();
    const id = archive?.scope.campaignId;
    if (!archive || typeof id !== 'number' || archive.economy.peek().repliesPerTurn === null) return;
    const body = { chatId: economyId(), replyCount: chatMessages().filter(isReply).length };
    try {
      const { earnedTurn, turns } = await app.backend.call(routes.reportReply, { params: { id }, body });
      faultEnded(FAULT);
      if (earnedTurn) notify('success', t`You have earned a turn of deciphering. Turns in hand: ${turns}.`);
    } catch (error) {
      warnOnce(FAULT, t`This reply was not counted towards a turn: ${errorMessage(error)}`);
    }
  }
  app.generation.onRecord(() => void report(), lifetime);
}
