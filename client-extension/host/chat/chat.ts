import type { Message } from '../../../shared/lore/message';
import { context } from '../context';
import { t } from '../translate';

interface Chat {
  readonly chat: Message[];
  readonly chatId: string | undefined;
  readonly groupId: string | null | undefined;
  readonly characterId: string | number | undefined;
  readonly characters: readonly { readonly avatar: string; readonly name: string }[];
  readonly groups: readonly { readonly id: string; readonly name: string }[];
  readonly chatMetadata: { readonly main_chat?: string };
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

/** A unique key for the open chat. Its id is not enough: two characters can each have a chat of the same name. */
export function openChatKey(): string | undefined {
  const id = openChatId();
  return id === undefined ? undefined : `${chatOwner()?.key}/${id}`;
}

export const isGroupChat = (): boolean => Boolean(context<Chat>().groupId);

/** The open chat's key. Throws a message for the user if no chat is open. */
export function requireOpenChat(): string {
  const key = openChatKey();
  if (key === undefined) throw new Error(t`Open a chat first.`);
  return key;
}

/** Whether the open chat has only greetings. SillyTavern's new-chat event skips a character without a greeting. */
export function isNewChat(): boolean {
  return chatMessages().every((message) => !message.is_user && !message.gen_started);
}

/** The name of the chat that the open one was branched or checkpointed from, as it was called then. */
export function branchParent(): string | undefined {
  return context<Chat>().chatMetadata.main_chat || undefined;
}

/** Whether SillyTavern is generating. The last message may then be a placeholder, or about to get a successor. */
export function isReplyUnderWay(): boolean {
  return document.body.dataset.generating !== undefined;
}

export function saveChat(): Promise<void> {
  return context<Chat>().saveChat();
}

/** Saves the chat after a short delay, unless another chat has been opened by then. */
export function saveChatDebounced(): void {
  context<Chat>().saveMetadataDebounced();
}
