import type { Message } from '../../../shared/lore/message';
import { characterFile } from '../chat/characters';
import { context } from '../context';
import { type ActiveNativeBook, nativeEntriesOf } from './native-books';
import { worldInfoModules } from './world-info-modules';

interface GroupContext {
  readonly groupId: string | null | undefined;
  readonly groups: readonly { readonly id: string; readonly members: readonly string[] }[];
  readonly characters: readonly {
    readonly avatar: string;
    readonly data?: { readonly extensions?: { readonly world?: string } };
  }[];
}

interface ExtraBooks {
  readonly charLore?: readonly { readonly name: string; readonly extraBooks: readonly string[] }[];
}

/** A group chat's members by avatar file: the one who wrote a reply, or all of them. */
function membersOf(reply: Message | 'anyone'): readonly string[] {
  const { groupId, groups } = context<GroupContext>();
  const members = (groupId && groups.find(({ id }) => id === groupId)?.members) || [];
  return reply === 'anyone' ? members : members.filter((avatar) => avatar === reply.original_avatar);
}

function bookNamesOf(avatar: string): string[] {
  const { charLore = [] } = worldInfoModules().worldInfo.getWorldInfoSettings().world_info as ExtraBooks;
  const primary = context<GroupContext>().characters.find((character) => character.avatar === avatar)?.data?.extensions
    ?.world;
  const extra = charLore.find(({ name }) => name === characterFile(avatar))?.extraBooks ?? [];
  return primary ? [primary, ...extra] : [...extra];
}

/** Adds group members' character books, which SillyTavern counts as active only while that member is replying. */
export async function withGroupMemberBooks(
  active: readonly ActiveNativeBook[],
  reply: Message | 'anyone',
): Promise<ActiveNativeBook[]> {
  const names = new Set(membersOf(reply).flatMap(bookNamesOf));
  for (const { name, libraryBook } of active) if (!libraryBook) names.delete(name);
  const load = async (name: string): Promise<ActiveNativeBook> => ({
    name,
    tier: 'character',
    entries: await nativeEntriesOf(name),
  });
  return [...active, ...(await Promise.all([...names].map(load)))];
}
