import { avatarsInChat } from '../chat/characters';
import { context } from '../context';
import { booksOfCharacter, type CharacterWithBook } from './character-books';
import { worldInfoModules } from './world-info-modules';

/** One place where SillyTavern makes one of its books active. */
export interface BookScope {
  readonly book: string;
  readonly kind: 'global' | 'character' | 'persona' | 'chat';
  /** The character's or the persona's name. */
  readonly owner?: string;
  readonly inOpenChat: boolean;
}

interface ScopeContext {
  readonly chatId: string | undefined;
  readonly chatMetadata: { readonly world_info?: string };
  readonly characters: readonly (CharacterWithBook & { readonly name: string })[];
  readonly name1: string;
  readonly powerUserSettings: {
    readonly persona_description_lorebook?: string;
    readonly personas?: Readonly<Record<string, string>>;
    readonly persona_descriptions?: Readonly<Record<string, { readonly lorebook?: string } | undefined>>;
  };
}

function characterScopes({ characters }: ScopeContext): BookScope[] {
  const present = avatarsInChat();
  return characters.flatMap((character) => {
    const inOpenChat = present.includes(character.avatar);
    return booksOfCharacter(character).map((book) => ({ book, kind: 'character', owner: character.name, inOpenChat }));
  });
}

function personaScopes({ powerUserSettings, name1 }: ScopeContext): BookScope[] {
  const { persona_description_lorebook: current, personas = {}, persona_descriptions = {} } = powerUserSettings;
  const others = Object.entries(personas).flatMap(([avatar, owner]): BookScope[] => {
    const book = persona_descriptions[avatar]?.lorebook;
    return book && !(book === current && owner === name1) ? [{ book, kind: 'persona', owner, inOpenChat: false }] : [];
  });
  return current ? [{ book: current, kind: 'persona', owner: name1, inOpenChat: true }, ...others] : others;
}

/** Where SillyTavern uses its books. Of the chats only the open one is known: the others are not loaded. */
export function bookScopes(): BookScope[] {
  const host = context<ScopeContext>();
  const global = worldInfoModules().worldInfo.selected_world_info;
  const chatBook = host.chatMetadata.world_info;
  const scopes: BookScope[] = [
    ...global.map((book) => ({ book, kind: 'global', inOpenChat: true }) as const),
    ...characterScopes(host),
    ...personaScopes(host),
    ...(chatBook ? [{ book: chatBook, kind: 'chat', inOpenChat: true } as const] : []),
  ];
  return host.chatId === undefined ? scopes.map((scope) => ({ ...scope, inOpenChat: false })) : scopes;
}
