import { partition } from 'lodash-es';
import { useMemo } from 'preact/hooks';
import type { EntryHit } from '../../../../shared/contract/subjects/entry-routes';
import { translatedList } from '../../../../shared/errors/message';
import { queryWords } from '../../../../shared/lore/entry-search';
import type { App } from '../../../app';
import { t } from '../../../host/translate';
import { PagedList } from '../../../ui/controls/paged';
import { Highlighted } from '../../../ui/display/highlighted';
import { ErrorNotice } from '../../../ui/display/notice';
import { spoiledBooks } from '../../../ui/display/spoiler-warning';
import { entriesLabel } from '../../../ui/wording/labels';
import { goTo } from '../editor-context';
import { searchWords } from '../search/search-words';
import { useLibrarySearch } from './library-search';
import { titleHolds, useNativeSearch } from './native-search';

/** As many as the core gives for the library's books. */
const HITS_SHOWN = 100;

/** The entries, from any book, that contain all of these words. */
export function SearchResults({ app, words }: { app: App; words: readonly string[] }) {
  const query = words.join(' ');
  const { value, error } = useLibrarySearch(app, query);
  const native = useNativeSearch(app.library, query, HITS_SHOWN);
  // Each list is drawn again only when its own hits arrive.
  const libraryItems = useMemo(() => value && hitItems(app, value.results, value.query), [value]);
  const nativeItems = useMemo(() => hitItems(app, native.hits.slice(0, HITS_SHOWN), query), [native.hits]);
  if (!value && !error && native.hits.length === 0) return null;

  const items = partition([...(libraryItems ?? []), ...nativeItems], 'isInTitle').flat();
  const count = entriesLabel(items.length);
  const hasMore = value?.more || native.hits.length > HITS_SHOWN;
  const summary = hasMore ? t`The first ${count} found. Add a word to narrow the search.` : t`${count} found`;
  const outcome = items.length === 0 ? t`No entry holds all of these words. Try fewer.` : summary;
  const unreadable = translatedList(native.unreadable);
  return (
    <div>
      <ErrorNotice error={error && `${t`The library's books were not searched.`} ${error}`} />
      <ErrorNotice error={unreadable === '' ? undefined : t`These books could not be read: ${unreadable}.`} />
      <p class="rf-muted" role="status">
        {native.isReading ? t`Reading SillyTavern's books…` : outcome}
      </p>
      <PagedList items={items}>{({ row }) => row}</PagedList>
    </div>
  );
}

function withoutSpoiler(hit: EntryHit): EntryHit {
  if (!hit.waitsForFragment || spoiledBooks.peek().has(hit.book)) return hit;
  return { ...hit, title: t`An entry that waits for a fragment`, excerpt: t`Hidden, since it may be a spoiler.` };
}

function hitItems(app: App, hits: readonly EntryHit[], query: string) {
  const words = searchWords(query);
  return hits.map(withoutSpoiler).map(({ book, bookName, uid, title, excerpt }) => ({
    isInTitle: titleHolds(title, queryWords(query)),
    row: (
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
    ),
  }));
}
