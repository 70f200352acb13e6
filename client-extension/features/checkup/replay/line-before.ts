import { truncate } from 'lodash-es';
import type { Message } from '../../../../shared/lore/message';

/** The start of the message that a reply answers. */
export function lineBefore(messages: readonly Message[], replyId: number): string {
  const message = messages[replyId - 1];
  return message ? `${message.name}: ${truncate(message.mes, { length: 140, omission: '…' })}` : '';
}
