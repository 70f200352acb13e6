import type { Signal } from '@preact/signals';
import type { BookSummary } from '../../../../shared/lore/book';
import type { App } from '../../../app';
import { t } from '../../../host/translate';
import { isNativeId } from '../../../library/book-id';
import { describeAssignments, isInOpenChat } from '../../../library/book-uses';
import { editableBooks } from '../../../library/editable-books';
import { NOT_READ } from '../../../library/native/native-summary';
import { Button } from '../../../ui/controls/button';
import { startNewBook } from '../../../ui/dialogs/new-book';
import { Badge } from '../../../ui/display/badge';
import { EmptyState } from '../../../ui/display/empty-state';
import { Icon } from '../../../ui/display/icon';
import { ErrorNotice } from '../../../ui/display/notice';
import { SlotViews } from '../../../ui/slots/slot-views';
import { entriesLabel } from '../../../ui/wording/labels';
import { goTo } from '../editor-context';
import { Highlighted } from '../search/highlighted';
import { SearchBox } from '../search/search-box';
import { anyWordPattern, searchWords } from '../search/search-words';
import { useFocusFallback } from '../use-focus-fallback';
import { kindOf } from '../wording';
import { SearchResults } from './search-results';
import './book-list.css';

/** Every book, the library's and SillyTavern's, and the search across them. */
export function BookList({ app, query }: { app: App; query: Signal<string> }) {
  const books = editableBooks(app.library);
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
      <ErrorNotice error={app.library.loadError.value} onRetry={app.library.refresh} />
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
  const isActive = isInOpenChat(app.library, book.uuid);
  const isNative = isNativeId(book.uuid);
  const size = isNative && book.revision === NOT_READ ? [] : [entriesLabel(book.entryCount)];
  return (
    <button type="button" class="rf-card rf-book-card" onClick={() => goTo(app, book.uuid)}>
      <Icon name={isNative ? 'fa-book-atlas' : 'fa-book'} />
      <span class="rf-grow">
        <strong>
          <Highlighted text={book.name} words={words} />
        </strong>
        {book.description && <span class="rf-muted rf-two-lines">{book.description}</span>}
        <span class="rf-hint">{[...size, kindOf(book)].join(' · ')}</span>
        <span class="rf-hint rf-truncate">{describeAssignments(app.library, book.uuid)}</span>
      </span>
      {isActive && <Badge tone="accent">{t`In this chat`}</Badge>}
    </button>
  );
}
