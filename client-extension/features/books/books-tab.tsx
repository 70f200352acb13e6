import { signal } from '@preact/signals';
import { memoize } from 'lodash-es';
import type { ComponentType } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { App, WindowLocation } from '../../app';
import { t } from '../../host/translate';
import { Button } from '../../ui/controls/button';
import { EmptyState } from '../../ui/display/empty-state';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { BookView } from './book/book-view';
import { Desk } from './book-editor-state';
import { Shelf } from './book-list/book-list';
import { type Editor, goTo } from './editor-context';

/** Follows `app.place`. Opened with no book named, the tab is where the user left it. */
function placeKeeper(app: App): () => WindowLocation {
  let last: WindowLocation = { tab: 'books' };
  return function usePlace() {
    const [opening] = useState(() => app.windowLocation.peek());
    const place = app.windowLocation.value;
    const canResume = app.library.books.peek().some(({ uuid }) => uuid === last.book);
    const resumes = place === opening && place?.book === undefined && canResume;
    // While the window fades there is no place, and what it showed should fade with it.
    if (place?.tab === 'books' && !resumes) last = place;
    useLayoutEffect(() => {
      if (resumes) app.windowLocation.value = last;
    }, []);
    return last;
  };
}

/** Shows the shelf of books, one book, or one of its entries. */
export function booksTab(editor: Editor): ComponentType {
  const { app } = editor;
  const deskFor = memoize((uuid: string) => new Desk(editor, uuid));
  const usePlace = placeKeeper(app);
  const query = signal('');

  return function BooksTab() {
    const place = usePlace();
    const books = app.library.books.value;
    const { value: loaded } = useLoaded(() => app.library.ready().then(() => true), []);
    // A list that is still loading, or has failed to, must not pass for an empty library.
    if (books.length === 0 && !loaded) return null;
    const failure = app.library.loadError.value;
    if (books.length === 0 && failure !== undefined) {
      return (
        <EmptyState icon="fa-triangle-exclamation" title={t`The books could not be loaded`} hint={failure}>
          <Button onClick={app.library.refresh}>{t`Try again`}</Button>
        </EmptyState>
      );
    }
    if (place.book === undefined) return <Shelf app={app} query={query} />;

    const book = books.find(({ uuid }) => uuid === place.book);
    if (book) return <BookView key={book.uuid} desk={deskFor(book.uuid)} book={book} openUid={place.uid} />;
    return (
      <EmptyState
        icon="fa-book"
        title={t`This book is not in the library`}
        hint={t`If it was deleted, the trash can bring it back.`}
      >
        <Button onClick={() => goTo(app)}>{t`All books`}</Button>
      </EmptyState>
    );
  };
}
