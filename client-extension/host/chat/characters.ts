import type { Speaker } from '../../../shared/engine/scan-input';
import type { Message } from '../../../shared/lore/message';
import { context } from '../context';
import { onHostEvent } from '../events';

interface CharacterContext {
  readonly characterId: string | number | undefined;
  readonly characters: readonly { readonly avatar: string; readonly name: string; readonly first_mes?: string }[];
  readonly name1: string;
  readonly groupId: string | null | undefined;
  readonly groups: readonly { readonly id: string; readonly members: readonly string[] }[];
  readonly tags: readonly { readonly id: string; readonly name: string }[];
  readonly tagMap: Readonly<Record<string, string[] | undefined>>;
}

/** A character's id in World Info: its avatar's file name, without the extension. */
export const characterFile = (avatar: string): string => avatar.replace(/\.[^/.]+$/, '');

/** The characters and tags that a character filter can name, each as a map from the stored id to its label. */
export function characterFilterChoices(): Record<'names' | 'tags', ReadonlyMap<string, string>> {
  const { characters, tags } = context<CharacterContext>();
  return {
    names: new Map(characters.map(({ avatar, name }) => [characterFile(avatar), name])),
    tags: new Map(tags.map(({ id, name }) => [id, name])),
  };
}

export const installedCharacters = (): CharacterContext['characters'] => context<CharacterContext>().characters;

/** The avatar files of the open group's members, muted ones included. `undefined` outside a group chat. */
export function groupMembers(): readonly string[] | undefined {
  const { groups, groupId } = context<CharacterContext>();
  return groupId ? groups.find(({ id }) => id === groupId)?.members : undefined;
}

/** The avatar files of the open group's members, or that of the open chat's one character. */
export function avatarsInChat(): readonly string[] {
  const { characters, characterId } = context<CharacterContext>();
  const character = characters[Number(characterId)];
  return groupMembers() ?? (character ? [character.avatar] : []);
}

/** The names of the open chat's characters, by file. */
export function chatCharacters(): ReadonlyMap<string, string> {
  const avatars = avatarsInChat();
  const inChat = installedCharacters().filter(({ avatar }) => avatars.includes(avatar));
  return new Map(inChat.map(({ avatar, name }) => [characterFile(avatar), name]));
}

function speakersByAvatar(): (avatar: string) => Speaker {
  const { characters, tagMap } = context<CharacterContext>();
  const names = new Map(characters.map(({ avatar, name }) => [characterFile(avatar), name]));
  const installedFiles = new Set(names.keys());
  return (avatar) => {
    const file = characterFile(avatar);
    return { file, tags: tagMap[avatar] ?? [], name: names.get(file), installedFiles };
  };
}

/** The character who is about to reply. In a group there is none between generations. */
export function speaker(): Speaker {
  const { characters, characterId } = context<CharacterContext>();
  const avatar = characters[Number(characterId)]?.avatar;
  return avatar === undefined ? { file: undefined, tags: undefined } : speakersByAvatar()(avatar);
}

/** Returns a function that gives the character who wrote a reply. Only a group's replies name their character. */
export function replySpeakers(): (reply: Message) => Speaker {
  const speakerWith = speakersByAvatar();
  const current = speaker();
  return ({ original_avatar: avatar }) => (avatar ? speakerWith(avatar) : current);
}

export const personaName = (): string => context<CharacterContext>().name1;

/** The greeting that these messages open with, where 0 is the card's first message. A group does not keep that. */
export function greetingIndex([first]: readonly Message[]): number | undefined {
  const { characters, characterId, groupId } = context<CharacterContext>();
  if (groupId) return undefined;
  if (first?.is_user || first?.swipe_id === undefined || first.gen_started !== undefined) return 0;
  // SillyTavern leaves an empty first message out of the swipes.
  return first.swipe_id + (characters[Number(characterId)]?.first_mes ? 0 : 1);
}

/** Calls `listener` when a character is renamed, with its old and new avatar file. */
export function onCharacterRenamed(listener: (from: string, to: string) => Promise<void>, signal: AbortSignal): void {
  onHostEvent('CHARACTER_RENAMED', (from: string, to: string) => from === to || listener(from, to), signal);
}
