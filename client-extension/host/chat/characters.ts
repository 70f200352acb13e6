import type { ScanInput } from '../../../shared/engine/scan-input';
import type { Message } from '../../../shared/lore/message';
import { context } from '../context';
import { onHostEvent } from '../events';

interface Cast {
  readonly characterId: string | number | undefined;
  readonly characters: readonly { readonly avatar: string; readonly name: string }[];
  readonly tags: readonly { readonly id: string; readonly name: string }[];
  readonly tagMap: Readonly<Record<string, string[] | undefined>>;
}

type Speaker = ScanInput['speaker'];

/** What World Info knows a character by: its avatar's file name, less the extension. */
export const characterFile = (avatar: string): string => avatar.replace(/\.[^/.]+$/, '');

/** What an entry's character filter can name, each as a map from what is stored to what the user calls it. */
export function characterFilterChoices(): Record<'names' | 'tags', ReadonlyMap<string, string>> {
  const { characters, tags } = context<Cast>();
  return {
    names: new Map(characters.map(({ avatar, name }) => [characterFile(avatar), name])),
    tags: new Map(tags.map(({ id, name }) => [id, name])),
  };
}

const speakerWith = (avatar: string, tagMap: Cast['tagMap']): Speaker => ({
  file: characterFile(avatar),
  tags: tagMap[avatar] ?? [],
});

/** Who is about to reply. Between a group's turns that is nobody. */
export function speaker(): Speaker {
  const { characters, characterId, tagMap } = context<Cast>();
  const avatar = characters[Number(characterId)]?.avatar;
  return avatar === undefined ? { file: undefined, tags: undefined } : speakerWith(avatar, tagMap);
}

/** Tells who wrote each reply of the open chat. Only a group's replies name their character. */
export function replySpeakers(): (reply: Message) => Speaker {
  const { tagMap } = context<Cast>();
  const usual = speaker();
  return ({ original_avatar: avatar }) => (avatar ? speakerWith(avatar, tagMap) : usual);
}

/** Tells the keys, as `chatOwner` gives them, that a character had before and has after it is renamed. */
export function onCharacterRenamed(listener: (from: string, to: string) => Promise<void>, signal: AbortSignal): void {
  onHostEvent(
    'CHARACTER_RENAMED',
    (from: string, to: string) => listener(`character:${from}`, `character:${to}`),
    signal,
  );
}
