import type { Entry } from '../lore/entry';

interface NamedEntries {
  readonly name: string;
  readonly entries: readonly Pick<Entry, 'content' | 'title_memo' | 'key'>[];
}

/** Fewer shared entries than this may be chance, unless the books also share a name or most of their entries. */
const MIN_SHARED_ENTRIES = 3;

/** Whether most of the smaller book's entries are in the other too, with the same text or the same title and keys. */
export function isCopy(book: NamedEntries, other: NamedEntries): boolean {
  const traitsOf = ({ content, title_memo, key }: NamedEntries['entries'][number]) =>
    [content.trim(), key.length > 0 && [title_memo, ...key].join('\0')].filter(Boolean);
  const known = new Set(other.entries.flatMap(traitsOf));
  const shared = book.entries.filter((entry) => traitsOf(entry).some((trait) => known.has(trait))).length;
  const sizes = [book.entries.length, other.entries.length];
  if (shared === 0 || shared * 2 < Math.min(...sizes)) return false;
  return shared >= MIN_SHARED_ENTRIES || book.name === other.name || shared * 2 > Math.max(...sizes);
}
