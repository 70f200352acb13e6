import type { NativeEntry } from '../../../shared/lore/native-entry';
import { extensionPrompts } from './extension-prompts';

/** A message of a Chat Completion prompt. */
export interface ChatPromptMessage {
  readonly role: string;
  readonly name?: string;
  readonly content?: string | readonly { readonly text?: string }[];
  readonly tool_calls?: unknown;
}

/** The argument of `GENERATE_BEFORE_COMBINE_PROMPTS`. */
export interface TextPromptParts {
  readonly finalMesSend: { readonly message: string; readonly injected?: boolean }[];
  readonly mesExmString: string;
}

/** Changes a prompt while SillyTavern builds it. */
export interface PromptArranger {
  /** Called after the scan's last pass, before SillyTavern places the entries. */
  onScanOver(activated: readonly NativeEntry[]): void;
  onChatPrompt(prompt: ChatPromptMessage[]): Promise<void>;
  onTextParts(parts: TextPromptParts): Promise<void>;
  onTextPrompt(combined: { prompt: string }): void;
}

/** The extension prompt that holds the moved lore. Prompts at one depth stand by their keys, so this one comes first. */
export const MOVED_LORE = '0_roleforge_lore';

export function clearMovedLore(): void {
  delete extensionPrompts()[MOVED_LORE];
}
