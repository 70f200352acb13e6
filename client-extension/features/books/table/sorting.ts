import { estimateTokens } from '../../../../shared/engine/budget/token-bounds';
import type { StoredEntry } from '../../../../shared/lore/book';
import { entryTitle } from '../../../../shared/lore/entry';
import { getEntryStrategy, STRATEGIES } from '../../../../shared/lore/strategy';
import { positionName } from '../../../ui/wording/position-names';

/** An edited entry is a new object, so none of these goes stale. */
const estimates = new WeakMap<StoredEntry, number>();

export function estimatedTokens(entry: StoredEntry): number {
  const tokens = estimates.get(entry) ?? estimateTokens(entry.content);
  estimates.set(entry, tokens);
  return tokens;
}

const VALUES = {
  own: (entry) => entry.displayIndex,
  enabled: (entry) => Number(!entry.enabled),
  strategy: (entry) => STRATEGIES.indexOf(getEntryStrategy(entry)),
  title: entryTitle,
  keys: (entry) => entry.key.join(', '),
  position: (entry) => positionName(entry.insertion_position),
  group: (entry) => entry.group,
  order: (entry) => entry.insertion_order,
  tokens: estimatedTokens,
  edited: (entry) => Date.parse(entry.updatedAt),
  uid: (entry) => entry.uid,
} satisfies Record<string, (entry: StoredEntry) => string | number>;
export type Column = keyof typeof VALUES;

export interface Sort {
  readonly by: Column;
  readonly descending: boolean;
}

/** The order that the author made by dragging. */
export const OWN_ORDER: Sort = { by: 'own', descending: false };

export const isOwnOrder = ({ by, descending }: Sort): boolean => by === 'own' && !descending;

/** A header's clicks go up, down, and back to the author's order. */
export function nextSort(sort: Sort, by: Column): Sort {
  if (sort.by !== by) return { by, descending: false };
  return sort.descending ? OWN_ORDER : { by, descending: true };
}

const { compare } = new Intl.Collator(undefined, { numeric: true });

/** Ties keep the book's order, and blanks go last in both directions. */
export function sorted(entries: readonly StoredEntry[], { by, descending }: Sort): StoredEntry[] {
  const direction = descending ? -1 : 1;
  return entries
    .map((entry) => ({ entry, value: VALUES[by](entry) }))
    .sort(({ value: one }, { value: other }) => {
      if (typeof one === 'number' || typeof other === 'number') return direction * (Number(one) - Number(other));
      return Number(one === '') - Number(other === '') || direction * compare(one, other);
    })
    .map(({ entry }) => entry);
}
