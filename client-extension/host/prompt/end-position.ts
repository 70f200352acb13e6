import type { Places } from '../../../shared/cache/varying-lore';
import type { Role } from '../../../shared/lore/position';
import type { PromptLayout } from '../../../shared/record/unplaced';
import { context } from '../context';
import { IN_CHAT } from './extension-prompts';

interface ConnectionContext {
  readonly mainApi: string;
  readonly chatMetadata: { readonly note_position?: number };
  readonly chatCompletionSettings: { readonly chat_completion_source: string };
  getChatCompletionModel(): string | undefined;
}

/** Whether the model is Claude, which caches only where SillyTavern's server marks a cache point. */
export function usesClaude(): boolean {
  const { mainApi, getChatCompletionModel } = context<ConnectionContext>();
  return mainApi === 'openai' && /claude/i.test(getChatCompletionModel() ?? '');
}

/**
 * The role of the lore after the last message. Claude has system text only at the top. SillyTavern turns later system text
 * into the user's when it calls Claude itself, but a service in between may move it to the top.
 */
export function endRole(): Role {
  const isDirect = context<ConnectionContext>().chatCompletionSettings.chat_completion_source === 'claude';
  return usesClaude() && !isDirect ? 'user' : 'system';
}

export function placesOf(layout: PromptLayout): Places {
  return {
    isOpen: (place) => layout.closedBy(place) === undefined,
    noteIsInChat: context<ConnectionContext>().chatMetadata.note_position === IN_CHAT,
  };
}
