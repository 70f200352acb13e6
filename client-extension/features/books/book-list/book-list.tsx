import type { Signal } from '@preact/signals';
import type { BookSummary } from '../../../../shared/lore/book';
import type { App } from '../../../app';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { startNewBook } from '../../../ui/dialogs/new-book';
import { Badge } from '../../../ui/display/badge';
import { EmptyState } from '../../../ui/display/empty-state';
import { Icon } from '../../../ui/display/icon';
import { SlotViews } from '../../../ui/slots/slot-views';
import { entriesLabel } from '../../../ui/wording/labels';
import { goTo } from '../editor-context';
import { Highlighted } from '../search/highlighted';
import { SearchBox } from '../search/search-box';
import { anyWordPattern, searchWords } from '../search/search-words';
import { useFocusFallback } from '../use-focus-fallback';
import { RULE_SET_NAMES } from '../wording';
import { describeAssignments } from './assignments';
import { SearchResults } from './search-results';
import './book-list.css';

/** Every book of the library, and the search across them. */
export function BookList({ app, query }: { app: App; query: Signal<string> }) {
  const books = app.library.books.value;
  const focusFallback = useFocusFallback<HTMLDivElement>();
  const words = searchWords(query.value);
  const matching = books.filter(({ name, description }) =>
    words.every((word) => anyWordPattern(word).test(`${name}\n${description}`)),
  );
  const tools = (
    <>
      <SlotViews slot={app.slots.libraryTools} props={{}} />
      <Button variant="primary" icon="fa-plus" onClick={() => startNewBook(app)}>{t`New book`}</Button>
    </>
  );

  if (books.length === 0) {
    const hint = t`A book holds the lore that your stories draw on. Start one, or bring in one that you have.`;
    return (
      <EmptyState icon="fa-book" title={t`No books yet`} hint={hint}>
        {tools}
      </EmptyState>
    );
  }
  return (
    <div class="rf-stack rf-book-list" {...focusFallback}>
      <div class="rf-row">
        <SearchBox label={t`Search every book`} text={query} />
        {tools}
      </div>
      {matching.length > 0 && (
        <ul class="rf-book-cards">
          {matching.map((book) => (
            <li key={book.uuid}>
              <BookCard {...{ app, book, words }} />
            </li>
          ))}
        </ul>
      )}
      {words.length > 0 && <SearchResults app={app} words={words} />}
    </div>
  );
}

function BookCard({ app, book, words }: { app: App; book: BookSummary; words: readonly string[] }) {
  const isActive = app.library.activeBooks.value.some(({ uuid }) => uuid === book.uuid);
  const size = book.link === null ? entriesLabel(book.entryCount) : t`Linked`;
  return (
    <button type="button" class="rf-card rf-book-card" onClick={() => goTo(app, book.uuid)}>
      <Icon name={book.link === null ? 'fa-book' : 'fa-link'} />
      <span class="rf-grow">
        <strong>
          <Highlighted text={book.name} words={words} />
        </strong>
        {book.description && <span class="rf-muted rf-two-lines">{book.description}</span>}
        <span class="rf-hint">{`${size} · ${RULE_SET_NAMES[book.settings.rules]}`}</span>
        <span class="rf-hint rf-truncate">{describeAssignments(app.library, book.uuid)}</span>
      </span>
      {isActive && <Badge tone="accent">{t`In this chat`}</Badge>}
    </button>
  );
}
