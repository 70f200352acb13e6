import type { Entry } from '../../../shared/lore/entry';

/** The entries that hold the text, in any letter case: a whole title or key first, then a part of one, then content. */
export function searchEntries<Found extends Entry>(entries: readonly Found[], search: string): Found[] {
  const wanted = search.trim().toLowerCase();
  if (wanted === '') return [...entries];
  const [whole, part, content]: [Found[], Found[], Found[]] = [[], [], []];
  for (const entry of entries) {
    const names = [entry.title_memo, ...entry.key].map((name) => name.trim().toLowerCase());
    if (names.includes(wanted)) whole.push(entry);
    else if (names.some((name) => name.includes(wanted))) part.push(entry);
    else if (entry.content.toLowerCase().includes(wanted)) content.push(entry);
  }
  return [...whole, ...part, ...content];
}
