import { sortBy } from 'lodash-es';
import { useMemo } from 'preact/hooks';
import type { StoredEntry } from '../../../../shared/lore/book';
import type { Desk } from '../desk';
import { filtered, found, namedFirst, searchWords } from './filtering';
import { isOwnOrder, sorted } from './sorting';

/** The entries that the table lists, in its order. Each stage is redone only when its own input changes. */
export function useRows(desk: Desk, entries: readonly StoredEntry[]): readonly StoredEntry[] {
  const sort = desk.sort.value;
  const filter = desk.filter.value;
  const query = desk.query.value;
  const arrangement = desk.arrangement.value;
  const listed = useMemo(() => sorted(filtered(entries, filter), sort), [entries, filter, sort]);
  return useMemo(() => {
    const words = searchWords(query);
    const rows = found(listed, words);
    if (!isOwnOrder(sort)) return rows;
    if (words.length > 0) return namedFirst(rows, words);
    if (!arrangement) return rows;
    const places = new Map(arrangement.map((uid, place) => [uid, place]));
    return sortBy(rows, ({ uid }) => places.get(uid));
  }, [listed, query, arrangement]);
}
