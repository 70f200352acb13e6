import { sortBy } from 'lodash-es';
import { useMemo } from 'preact/hooks';
import type { StoredEntry } from '../../../../shared/lore/book';
import type { Desk } from '../book-editor-state';
import { searchWords } from '../search/search-words';
import { filtered, found } from './filtering';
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
    if (words.length > 0) return found(listed, words, isOwnOrder(sort));
    if (!arrangement || !isOwnOrder(sort)) return listed;
    const places = new Map(arrangement.map((uid, place) => [uid, place]));
    return sortBy(listed, ({ uid }) => places.get(uid));
  }, [listed, query, arrangement]);
}
