import { sortBy } from 'lodash-es';
import { useMemo } from 'preact/hooks';
import type { StoredEntry } from '../../../../shared/lore/book';
import type { BookEditorState } from '../book-editor-state';
import { searchWords } from '../search/search-words';
import { filterEntries, searchEntries } from './filtering';
import { isManualOrder, sortEntries } from './sorting';

/** The entries that the table lists, in its order. Typing a search does not filter or sort them again. */
export function useRows(editor: BookEditorState, entries: readonly StoredEntry[]): readonly StoredEntry[] {
  const sort = editor.sort.value;
  const filter = editor.filter.value;
  const query = editor.query.value;
  const pendingOrder = editor.pendingOrder.value;
  const listed = useMemo(() => sortEntries(filterEntries(entries, filter), sort), [entries, filter, sort]);
  return useMemo(() => {
    const words = searchWords(query);
    if (words.length > 0) return searchEntries(listed, words, isManualOrder(sort));
    if (!pendingOrder || !isManualOrder(sort)) return listed;
    const indexes = new Map(pendingOrder.map((uid, index) => [uid, index]));
    return sortBy(listed, ({ uid }) => indexes.get(uid));
  }, [listed, query, pendingOrder]);
}
