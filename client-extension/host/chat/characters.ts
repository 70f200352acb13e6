import type { ScanInput } from '../../../shared/engine/scan-input';
import type { Message } from '../../../shared/lore/message';
import { context } from '../context';
import { onHostEvent } from '../events';

interface CharacterContext {
  readonly characterId: string | number | undefined;
  readonly characters: readonly { readonly avatar: string; readonly name: string }[];
  readonly tags: readonly { readonly id: string; readonly name: string }[];
  readonly tagMap: Readonly<Record<string, string[] | undefined>>;
}

type Speaker = ScanInput['speaker'];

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

const speakerWith = (avatar: string, tagMap: CharacterContext['tagMap']): Speaker => ({
  file: characterFile(avatar),
  tags: tagMap[avatar] ?? [],
});

/** The character who is about to reply. In a group there is none between generations. */
export function speaker(): Speaker {
  const { characters, characterId, tagMap } = context<CharacterContext>();
  const avatar = characters[Number(characterId)]?.avatar;
  return avatar === undefined ? { file: undefined, tags: undefined } : speakerWith(avatar, tagMap);
}

/** Returns a function that gives the character who wrote a reply. Only a group's replies name their character. */
export function replySpeakers(): (reply: Message) => Speaker {
  const { tagMap } = context<CharacterContext>();
  const current = speaker();
  return ({ original_avatar: avatar }) => (avatar ? speakerWith(avatar, tagMap) : current);
}

/** Calls `listener` when a character is renamed, with its old and new avatar file. */
export function onCharacterRenamed(listener: (from: string, to: string) => Promise<void>, signal: AbortSignal): void {
  onHostEvent('CHARACTER_RENAMED', (from: string, to: string) => from === to || listener(from, to), signal);
}
