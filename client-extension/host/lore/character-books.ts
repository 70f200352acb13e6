import { characterFile } from '../chat/characters';
import { worldInfoModules } from './world-info-modules';

export interface CharacterWithBook {
  readonly avatar: string;
  readonly data?: { readonly extensions?: { readonly world?: string } };
}

interface ExtraBooks {
  readonly charLore?: readonly { readonly name: string; readonly extraBooks?: readonly string[] }[];
}

/** A character's primary book, and the extra ones that the World Info settings give them. */
export function booksOfCharacter({ avatar, data }: CharacterWithBook): string[] {
  const { charLore = [] } = worldInfoModules().worldInfo.getWorldInfoSettings().world_info as ExtraBooks;
  const extra = charLore.find(({ name }) => name === characterFile(avatar))?.extraBooks ?? [];
  const primary = data?.extensions?.world;
  return [...new Set(primary ? [primary, ...extra] : extra)];
}
