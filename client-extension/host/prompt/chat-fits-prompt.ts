import { sumBy } from 'lodash-es';
import type { Message } from '../../../shared/lore/message';
import { context } from '../context';
import { maxPromptTokens } from '../lore/world-info-settings';

/**
 * Whether the next prompt will hold the whole chat. SillyTavern decides that after the scan, so this errs towards no: the
 * last prompt held it, and it has fewer characters than twice the tokens that a prompt may have.
 */
export function chatFitsPrompt(messages: readonly Message[]): boolean {
  const { lastInContextMessageId = 0 } = context<{ chatMetadata: { lastInContextMessageId?: number } }>().chatMetadata;
  // SillyTavern takes the number of messages that it sent from the chat's length, so hidden ones look as if they were cut.
  const hidden = messages.filter(({ is_system }) => is_system).length;
  return lastInContextMessageId <= hidden && sumBy(messages, ({ mes }) => mes?.length) < 2 * maxPromptTokens();
}
