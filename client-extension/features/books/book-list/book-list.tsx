import type { Signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import type { BookSummary } from '../../../../shared/lore/book';
import { anyWordPattern } from '../../../../shared/text/any-word-pattern';
import type { App } from '../../../app';
import { t } from '../../../host/translate';
import { isNativeId } from '../../../library/book-id';
import { describeAssignments, isInOpenChat } from '../../../library/book-uses';
import { editableBooks } from '../../../library/editable-books';
import { Button, IconButton } from '../../../ui/controls/button';
import { startNewBook } from '../../../ui/dialogs/new-book';
import { Badge } from '../../../ui/display/badge';
import { EmptyState } from '../../../ui/display/empty-state';
import { Highlighted } from '../../../ui/display/highlighted';
import { Icon } from '../../../ui/display/icon';
import { ErrorNotice } from '../../../ui/display/notice';
import { type Undoable, UndoNotice } from '../../../ui/display/undo-notice';
import { SlotViews } from '../../../ui/slots/slot-views';
import { entriesLabel } from '../../../ui/wording/labels';
import { goTo } from '../editor-context';
import { openFileBooks } from '../filing/file-books';
import { type FilingFilter, matchesFiling, renamedFolder } from '../filing/filing';
import { FilingBar } from '../filing/filing-bar';
import { FilingMarks } from '../filing/filing-marks';
import { fileBooks } from '../filing/save-filing';
import { SearchBox } from '../search/search-box';
import { searchWords } from '../search/search-words';
import { useFocusFallback } from '../use-focus-fallback';
import { bookKindLabel } from '../wording';
import { SearchResults } from './search-results';
import { isUnread, useReadWhenSeen } from './use-read-when-seen';
import './book-list.css';

/** Every book, the library's and SillyTavern's, and the search across them. */
export function BookList({ app, query, filter }: { app: App; query: Signal<string>; filter: Signal<FilingFilter> }) {
  const books = editableBooks(app.library);
  const focusFallback = useFocusFallback<HTMLDivElement>();
  const words = searchWords(query.value);
  const matching = books.filter((book) => {
    const text = [book.name, book.description, book.folder, ...(book.tags ?? [])].join('\n');
    return matchesFiling(book, filter.value) && words.every((word) => anyWordPattern(word).test(text));
  });
  const [filed, setFiled] = useState<Undoable>();
  const renameFolder = (from: string, to: string) =>
    fileBooks(
      app,
      books.filter((book) => matchesFiling(book, { folder: from })),
      ({ folder }) => ({ folder: renamedFolder(folder, from, to) }),
    ).then(setFiled);
  const onUndone = () => {
    setFiled(undefined);
    // The open folder may be gone.
    filter.value = {};
  };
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
        <IconButton
          variant="plain"
          icon="fa-folder-tree"
          label={t`Put books in folders, or tag them`}
          disabled={matching.length === 0}
          onClick={() => openFileBooks({ app, ids: matching.map(({ uuid }) => uuid), onSaved: setFiled })}
        />
        {tools}
      </div>
      <FilingBar
        items={books}
        filter={filter.value}
        onChange={(next) => {
          filter.value = next;
        }}
        onRename={renameFolder}
      />
      {filed && (
        <UndoNotice done={filed} onUndone={onUndone}>
          <IconButton icon="fa-xmark" label={t`Dismiss`} onClick={() => setFiled(undefined)} />
        </UndoNotice>
      )}
      {books.some(({ uuid }) => isNativeId(uuid)) && books.some(({ uuid }) => !isNativeId(uuid)) && (
        <p class="rf-hint">{t`A World Info file is SillyTavern’s own book, edited in place. The others are in the library, RoleForge’s own store.`}</p>
      )}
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
  const card = useReadWhenSeen<HTMLButtonElement>(app.library, book);
  const size = isUnread(book) ? [] : [entriesLabel(book.entryCount)];
  return (
    <button ref={card} type="button" class="rf-card rf-book-card" onClick={() => goTo(app, book.uuid)}>
      <Icon name={isNative ? 'fa-book-atlas' : 'fa-book'} />
      <span class="rf-grow">
        <strong>
          <Highlighted text={book.name} words={words} />
        </strong>
        <FilingMarks item={book} words={words} />
        {book.description && <span class="rf-muted rf-two-lines">{book.description}</span>}
        <span class="rf-hint">{[...size, bookKindLabel(book)].join(' · ')}</span>
        <span class="rf-hint rf-truncate">{describeAssignments(app.library, book.uuid)}</span>
      </span>
      {isActive && <Badge tone="accent">{t`In this chat`}</Badge>}
    </button>
  );
}
