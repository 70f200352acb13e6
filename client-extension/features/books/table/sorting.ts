import { estimateTokens } from '../../../../shared/engine/budget/token-bounds';
import type { StoredEntry } from '../../../../shared/lore/book';
import { entryTitle } from '../../../../shared/lore/entry';
import { getEntryStrategy, STRATEGIES } from '../../../../shared/lore/strategy';
import { positionSign } from '../../../ui/wording/position-names';

/** Token estimates by entry. An edited entry is a new object, so none goes stale. */
const estimates = new WeakMap<StoredEntry, number>();

export function estimatedTokens(entry: StoredEntry): number {
  const tokens = estimates.get(entry) ?? estimateTokens(entry.content);
  estimates.set(entry, tokens);
  return tokens;
}

const SORT_VALUES = {
  manual: (entry) => entry.displayIndex,
  enabled: (entry) => Number(!entry.enabled),
  strategy: (entry) => STRATEGIES.indexOf(getEntryStrategy(entry)),
  title: entryTitle,
  keys: (entry) => entry.key.join(', '),
  position: (entry) => positionSign(entry.insertion_position),
  group: (entry) => entry.group,
  order: (entry) => entry.insertion_order,
  tokens: estimatedTokens,
  edited: (entry) => Date.parse(entry.updatedAt) || 0,
  uid: (entry) => entry.uid,
} satisfies Record<string, (entry: StoredEntry) => string | number>;
export type Column = keyof typeof SORT_VALUES;

export interface Sort {
  readonly by: Column;
  readonly descending: boolean;
}

/** The order that the author made by dragging rows ("Custom order"). */
export const MANUAL_ORDER: Sort = { by: 'manual', descending: false };

export const isManualOrder = ({ by, descending }: Sort): boolean => by === 'manual' && !descending;

/** Clicks on a column header cycle through ascending, descending and the manual order. */
export function nextSort(sort: Sort, by: Column): Sort {
  if (sort.by !== by) return { by, descending: false };
  return sort.descending ? MANUAL_ORDER : { by, descending: true };
}

const { compare } = new Intl.Collator(undefined, { numeric: true });

/** Ties keep the book's order, and blanks go last in both directions. */
export function sortEntries(entries: readonly StoredEntry[], { by, descending }: Sort): StoredEntry[] {
  const direction = descending ? -1 : 1;
  return entries
    .map((entry) => ({ entry, value: SORT_VALUES[by](entry) }))
    .sort(({ value: one }, { value: other }) => {
      if (typeof one === 'number' || typeof other === 'number') return direction * (Number(one) - Number(other));
      return Number(one === '') - Number(other === '') || direction * compare(one, other);
    })
    .map(({ entry }) => entry);
}
