import { context } from '../context';

interface Metadata {
  readonly chatMetadata: { roleforge?: Record<string, unknown> };
  saveMetadata(): Promise<void>;
}

/** One of our notes in the open chat's metadata. A branch starts with a copy of its parent's. */
export function getChatMetadata(name: string): unknown {
  return context<Metadata>().chatMetadata.roleforge?.[name];
}

export function saveChatMetadata(name: string, value: unknown): Promise<void> {
  setChatMetadata(name, value);
  return context<Metadata>().saveMetadata();
}

/**
 * As `setChatNote`, but leaves the saving to the chat's next message.
 * The host starts a save some time after it is asked, and by then it may be halfway into another chat.
 */
export function setChatMetadata(name: string, value: unknown): void {
  const { chatMetadata } = context<Metadata>();
  chatMetadata.roleforge = { ...chatMetadata.roleforge, [name]: value };
}
