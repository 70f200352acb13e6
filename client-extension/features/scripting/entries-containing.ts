import type { Entry } from '../../../shared/lore/entry';

/**
 * The entries that contain the text, in any letter case. Exact title or key matches come first, then partial ones, then
 * matches in the content.
 */
export function entriesContaining<Found extends Entry>(entries: readonly Found[], search: string): Found[] {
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
