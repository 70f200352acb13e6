import { context } from './context';

interface Cast {
  readonly characters: readonly { readonly avatar: string; readonly name: string }[];
  readonly tags: readonly { readonly id: string; readonly name: string }[];
}

/** What an entry's character filter can name, each as a map from what is stored to what the user calls it. */
export function filterableCast(): Record<'names' | 'tags', ReadonlyMap<string, string>> {
  const { characters, tags } = context<Cast>();
  return {
    names: new Map(characters.map(({ avatar, name }) => [avatar.replace(/\.[^.]+$/, ''), name])),
    tags: new Map(tags.map(({ id, name }) => [id, name])),
  };
}
