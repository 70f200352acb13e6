import { isEqual } from 'lodash-es';

/**
 * Returns `next` with each unchanged item replaced by its object from `previous`, or `previous` itself if nothing
 * changed, so that nothing is indexed or rendered again for it. TanStack Query pairs items by position, and so would
 * lose the identity of every item after an insertion. An item that is the same object in both is not compared deeply.
 */
export function reuseUnchanged<Item>(
  previous: readonly Item[],
  next: readonly Item[],
  idOf: (item: Item) => unknown,
): readonly Item[] {
  const previousById = new Map(previous.map((item) => [idOf(item), item]));
  const items = next.map((item) => {
    const old = previousById.get(idOf(item));
    return old && isEqual(old, item) ? old : item;
  });
  return items.length === previous.length && items.every((item, index) => item === previous[index]) ? previous : items;
}
