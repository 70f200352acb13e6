import type { Message } from '../../../shared/lore/message';
import { context } from '../context';
import { postOrRefuse } from '../requests';
import { t } from '../translate';
import { installedCharacters } from './characters';
import { chatOwner } from './chat';

/** Where a chat is saved: with a character, by its avatar file, or with a group. */
export interface ChatPlace {
  readonly name: string;
  readonly avatar?: string;
  readonly group?: string;
}

/** `roleforge` in a chat's metadata. */
type Metadata = Readonly<Record<string, unknown>>;

interface Header {
  readonly chat_metadata?: { readonly roleforge?: Metadata; readonly main_chat?: string };
}

/** Where a chat of this name is, if it belongs to the open chat's character or group. */
export function besideOpenChat(name: string): ChatPlace {
  const [, kind, id] = chatOwner()?.key.match(/^(\w+):(.*)$/s) ?? [];
  return kind === 'group' ? { name, group: id } : { name, avatar: id };
}

/** A chat that is not open. One that does not exist has no messages. */
export async function readChatFile({
  name,
  avatar,
  group,
}: ChatPlace): Promise<{ metadata: Metadata; messages: Message[] }> {
  const failure = t`The chat “${name}” could not be read.`;
  const response = await (group === undefined
    ? postOrRefuse('/api/chats/get', { avatar_url: avatar, file_name: name }, failure)
    : postOrRefuse('/api/chats/group/get', { id: name }, failure));
  const lines: (Header & Message)[] | object = await response.json();
  if (!Array.isArray(lines)) return { metadata: {}, messages: [] };
  return { metadata: lines[0]?.chat_metadata?.roleforge ?? {}, messages: lines.filter((line) => 'mes' in line) };
}

interface ListedChat extends ChatPlace {
  readonly metadata: Metadata;
  readonly isBranch: boolean;
}

/** The account's latest chats, or without `max` all of them. The server reads each of those files whole. */
export async function listChatFiles(max?: number): Promise<ListedChat[]> {
  const response = await postOrRefuse('/api/chats/recent', { max, metadata: true }, t`The chats could not be listed.`);
  const chats: (Header & Omit<ChatPlace, 'name'> & { file_name: string })[] = await response.json();
  return chats.map(({ file_name, avatar, group, chat_metadata }) => ({
    name: file_name.replace(/\.jsonl$/, ''),
    avatar,
    group,
    metadata: chat_metadata?.roleforge ?? {},
    isBranch: Boolean(chat_metadata?.main_chat),
  }));
}

/** The account's latest chats that can be opened, each with the name of its character or group. */
export async function recentChats(count: number): Promise<(ChatPlace & { readonly owner: string })[]> {
  const { groups } = context<{ groups: readonly { id: string; name: string }[] }>();
  return (await listChatFiles(count)).flatMap(({ name, avatar, group }) => {
    const owner = groups.find(({ id }) => id === group) ?? installedCharacters().find((one) => one.avatar === avatar);
    return owner ? { name, avatar, group, owner: owner.name } : [];
  });
}
