import { context } from '../context';

interface Metadata {
  readonly chatMetadata: { roleforge?: Record<string, unknown> };
  saveMetadata(): Promise<void>;
}

/** Reads a value of `chatMetadata.roleforge` in the open chat. A branch starts with a copy of its parent's. */
export function getChatMetadata(name: string): unknown {
  return context<Metadata>().chatMetadata.roleforge?.[name];
}

/** Sets a value of `chatMetadata.roleforge` and saves the chat's metadata. */
export function saveChatMetadata(name: string, value: unknown): Promise<void> {
  setChatMetadata(name, value);
  return context<Metadata>().saveMetadata();
}

/**
 * Sets a value without saving: it is saved with the chat's next message. Use this while chats may be switching, because
 * SillyTavern starts a save some time after it is asked, and may by then be loading another chat.
 */
export function setChatMetadata(name: string, value: unknown): void {
  const { chatMetadata } = context<Metadata>();
  chatMetadata.roleforge = { ...chatMetadata.roleforge, [name]: value };
}
