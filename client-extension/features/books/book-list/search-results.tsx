import type { App } from '../../../app';
import { queries } from '../../../backend/queries/definitions';
import { t } from '../../../host/translate';
import { ErrorNotice } from '../../../ui/display/notice';
import { useDebouncedText } from '../../../ui/hooks/use-debounced';
import { useQuery } from '../../../ui/hooks/use-query';
import { entriesLabel } from '../../../ui/wording/labels';
import { goTo } from '../editor-context';
import { Highlighted } from '../search/highlighted';

/** The entries, from any book, that contain all of these words. */
export function SearchResults({ app, words }: { app: App; words: readonly string[] }) {
  const query = useDebouncedText(words.join(' '));
  const { value, error } = useQuery(app.backend, queries.entrySearch(query));
  if (error || !value) return <ErrorNotice error={error} />;

  const count = entriesLabel(value.results.length);
  const summary = value.more ? t`The first ${count} found. Add a word to narrow the search.` : t`${count} found`;
  return (
    <div>
      <p class="rf-muted" role="status">
        {value.results.length === 0 ? t`No entry holds all of these words. Try fewer.` : summary}
      </p>
      <ul class="rf-list">
        {value.results.map(({ book, bookName, uid, title, excerpt }) => (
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
