import { context } from './context';

interface Chat {
  readonly chat: readonly { readonly is_user?: boolean; readonly gen_started?: unknown }[];
  readonly chatMetadata: { roleforge?: Record<string, unknown> };
}

/** Whether the open chat holds nothing but greetings. The host's own event skips a character that has none. */
export function isNewChat(): boolean {
  return context<Chat>().chat.every((message) => !message.is_user && !message.gen_started);
}

/**
 * As `setChatNote`, but leaves the saving to the chat's next message.
 * The host starts a save some time after it is asked, and by then it may be halfway into another chat.
 */
export function presetChatNote(name: string, value: unknown): void {
  const { chatMetadata } = context<Chat>();
  chatMetadata.roleforge = { ...chatMetadata.roleforge, [name]: value };
}
