import type { Entry } from '../lore/entry';

/** An entry with the uid that identifies it, if one does. */
export interface Identified {
  readonly entry: Entry;
  readonly uid: number | undefined;
}

/** A spreadsheet or a Mac may save a name with other spaces, or with its accents apart from their letters. */
const folded = (name: string) => name.normalize().replace(/\s+/g, ' ').trim().toLowerCase();

/** What entries are compared by. An empty value matches nothing: two entries that both lack a title are no pair. */
const traitsOf = ({ entry, uid }: Identified) => ({
  uid: String(uid ?? ''),
  title: folded(entry.title_memo),
  content: entry.content.trim().replace(/\r\n?/g, '\n'),
  keys: entry.key.map(folded).sort().join('\n'),
});
type Traits = ReturnType<typeof traitsOf>;

/** The traits by which entries are paired, most reliable first. Some programs number their entries anew in each file. */
const MATCH_RULES: readonly (readonly (keyof Traits)[])[] = [
  ['uid', 'title', 'content'],
  ['title', 'content', 'keys'],
  ['title', 'content'],
  ['uid', 'content'],
  ['uid', 'title'],
  ['title', 'keys'],
  ['content', 'keys'],
  ['title'],
  ['content'],
  ['uid', 'keys'],
  ['keys'],
  ['uid'],
];

function groupByTraits(unpaired: ReadonlyMap<number, Traits>, rule: readonly (keyof Traits)[]): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [index, traits] of unpaired) {
    const values = rule.map((name) => traits[name]);
    const key = values.join('\0');
    if (!values.includes('') && !groups.get(key)?.push(index)) groups.set(key, [index]);
  }
  return groups;
}

/** Maps the index of each incoming entry that is a version of a current one to the index of that one. */
export function pairEntries(current: readonly Identified[], incoming: readonly Identified[]): Map<number, number> {
  const unpairedCurrent = new Map(current.map(traitsOf).entries());
  const unpairedIncoming = new Map(incoming.map(traitsOf).entries());
  const partners = new Map<number, number>();
  for (const rule of MATCH_RULES) {
    const candidatesByKey = groupByTraits(unpairedCurrent, rule);
    for (const [key, indexes] of groupByTraits(unpairedIncoming, rule)) {
      const candidates = candidatesByKey.get(key) ?? [];
      // One row with a key that three entries share says nothing of which it means.
      if (candidates.length > indexes.length && rule.length === 1) continue;
      for (const [place, index] of indexes.entries()) {
        const partner = candidates[place];
        if (partner === undefined) break;
        partners.set(index, partner);
        unpairedIncoming.delete(index);
        unpairedCurrent.delete(partner);
      }
    }
  }
  return partners;
}
