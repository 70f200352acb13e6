import { partition } from 'lodash-es';
import { queryWords } from '../../../../shared/lore/entry-search';
import type { App } from '../../../app';
import { queries } from '../../../backend/queries/definitions';
import { t } from '../../../host/translate';
import { ErrorNotice } from '../../../ui/display/notice';
import { useDebouncedText } from '../../../ui/hooks/use-debounced';
import { useQuery } from '../../../ui/hooks/use-query';
import { entriesLabel } from '../../../ui/wording/labels';
import { goTo } from '../editor-context';
import { Highlighted } from '../search/highlighted';
import { titleHolds, useNativeSearch } from './native-search';

/** As many as the core gives for the library's books. */
const HITS_SHOWN = 100;

const NO_SEARCH = { key: ['no-search'], fetch: async () => ({ results: [], more: false }) };

/** The entries, from any book, that contain all of these words. */
export function SearchResults({ app, words }: { app: App; words: readonly string[] }) {
  const query = useDebouncedText(words.join(' '));
  // Asking a core in the page would load SQLite, to search nothing.
  const hasBooks = app.library.books.value.length > 0;
  const { value, error } = useQuery(app.backend, hasBooks ? queries.entrySearch(query) : NO_SEARCH);
  const native = useNativeSearch(app.library, query, HITS_SHOWN);
  if (!value && !error && native.hits.length === 0) return null;

  const found = [...(value?.results ?? []), ...native.hits.slice(0, HITS_SHOWN)];
  const hits = partition(found, ({ title }) => titleHolds(title, queryWords(query))).flat();
  const count = entriesLabel(hits.length);
  const hasMore = value?.more || native.hits.length > HITS_SHOWN;
  const summary = hasMore ? t`The first ${count} found. Add a word to narrow the search.` : t`${count} found`;
  const outcome = hits.length === 0 ? t`No entry holds all of these words. Try fewer.` : summary;
  const unreadable = native.unreadable.join(', ');
  return (
    <div>
      <ErrorNotice error={error && `${t`The library's books were not searched.`} ${error}`} />
      <ErrorNotice error={unreadable === '' ? undefined : t`These books could not be read: ${unreadable}.`} />
      <p class="rf-muted" role="status">
        {native.isReading ? t`Reading SillyTavern's books…` : outcome}
      </p>
      <ul class="rf-list">
        {hits.map(({ book, bookName, uid, title, excerpt }) => (
          <li key={`${book}:${uid}`}>
            <button type="button" class="rf-search-result" onClick={() => goTo(app, book, uid)}>
              <span class="rf-row">
                <strong>
                  <Highlighted text={title} words={words} />
                </strong>
                <span class="rf-hint">{bookName}</span>
              </span>
              <span class="rf-hint rf-two-lines">
                <Highlighted text={excerpt} words={words} />
              </span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
