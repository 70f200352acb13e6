import type { Message } from '../../shared/lore/message';
import { context } from './context';
import { onHostEvent } from './events';

interface Chat {
  readonly chat: Message[];
  readonly chatId: string | undefined;
  readonly groupId: string | null | undefined;
  readonly characterId: string | number | undefined;
  readonly characters: readonly { readonly avatar: string; readonly name: string }[];
  readonly groups: readonly { readonly id: string; readonly name: string }[];
  readonly chatMetadata: { roleforge?: Record<string, unknown> };
  saveMetadata(): Promise<void>;
  saveChat(): Promise<void>;
  saveMetadataDebounced(): void;
}

/** The open chat's messages, oldest first. These are the host's own objects. */
export function chatMessages(): readonly Message[] {
  return context<Chat>().chat;
}

/** The open chat's file name, or `undefined` on the welcome screen. It changes when the chat is renamed. */
export function openChatId(): string | undefined {
  return context<Chat>().chatId;
}

/** The character or group that the open chat belongs to. `key` is `character:<avatar file>` or `group:<id>`. */
export function chatOwner(): { key: string; name: string } | undefined {
  const { groupId, groups, characterId, characters } = context<Chat>();
  const group = groups.find(({ id }) => id === groupId);
  if (group) return { key: `group:${group.id}`, name: group.name };
  const character = characters[Number(characterId)];
  return character && { key: `character:${character.avatar}`, name: character.name };
}

/** One of our notes in the open chat's metadata. A branch starts with a copy of its parent's. */
export function chatNote(name: string): unknown {
  return context<Chat>().chatMetadata.roleforge?.[name];
}

export function setChatNote(name: string, value: unknown): Promise<void> {
  const { chatMetadata, saveMetadata } = context<Chat>();
  chatMetadata.roleforge = { ...chatMetadata.roleforge, [name]: value };
  return saveMetadata();
}

export function saveChat(): Promise<void> {
  return context<Chat>().saveChat();
}

/** Saves in a moment, unless another chat has been opened by then. */
export function saveChatSoon(): void {
  context<Chat>().saveMetadataDebounced();
}

export function onChatOpened(listener: () => void, signal: AbortSignal): void {
  onHostEvent('CHAT_CHANGED', () => void listener(), signal);
}
