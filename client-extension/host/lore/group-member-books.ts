import type { Message } from '../../../shared/lore/message';
import { groupMembers } from '../chat/characters';
import { context } from '../context';
import { booksOfCharacter, type CharacterWithBook } from './character-books';
import { type ActiveNativeBook, nativeEntriesOf } from './native-books';

interface Characters {
  readonly characters: readonly CharacterWithBook[];
}

/** A group chat's members by avatar file: the one who wrote a reply, or all of them. */
function membersOf(reply: Message | 'anyone'): readonly string[] {
  const members = groupMembers() ?? [];
  return reply === 'anyone' ? members : members.filter((avatar) => avatar === reply.original_avatar);
}

function bookNamesOf(avatar: string): string[] {
  const member = context<Characters>().characters.find((character) => character.avatar === avatar);
  return booksOfCharacter(member ?? { avatar });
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
