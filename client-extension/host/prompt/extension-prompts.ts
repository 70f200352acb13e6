import { context } from '../context';

/** A text that SillyTavern or an extension has registered for the next prompt, such as the Author's Note. */
interface ExtensionPrompt {
  readonly value: string;
  readonly position: number;
  readonly depth: number;
  readonly role: number;
  /** Whether World Info scans it. */
  readonly scan?: boolean;
  readonly filter?: () => unknown;
}

/** The Author's Note's key among the extension prompts. */
export const AUTHORS_NOTE = '2_floating_prompt';

/** The position of a text that stands among the messages, for an extension prompt and for a preset's prompt alike. */
export const IN_CHAT = 1;

/** SillyTavern's own object, by key. It is replaced whenever the chat is cleared, so do not keep it. */
export function extensionPrompts(): Record<string, ExtensionPrompt> {
  return context<{ extensionPrompts: Record<string, ExtensionPrompt> }>().extensionPrompts;
}
