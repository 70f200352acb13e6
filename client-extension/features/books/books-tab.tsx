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
import { BookEditorState } from './book-editor-state';
import { BookList } from './book-list/book-list';
import { type EditorContext, goTo } from './editor-context';

/** Makes a hook that follows `app.windowLocation`. If the tab opens with no book named, it resumes the last one. */
function createLocationHook(app: App): () => WindowLocation {
  let last: WindowLocation = { tab: 'books' };
  return function useLocation() {
    const [initial] = useState(() => app.windowLocation.peek());
    const current = app.windowLocation.value;
    const canResume = app.library.books.peek().some(({ uuid }) => uuid === last.book);
    const resumes = current === initial && current?.book === undefined && canResume;
    // The location is cleared as the window starts to fade out. Keep showing the last one until it is gone.
    if (current?.tab === 'books' && !resumes) last = current;
    useLayoutEffect(() => {
      if (resumes) app.windowLocation.value = last;
    }, []);
    return last;
  };
}

/** Makes the Books tab, which shows the book list, one book, or one of its entries. */
export function booksTab(context: EditorContext): ComponentType {
  const { app } = context;
  const editorFor = memoize((uuid: string) => new BookEditorState(context, uuid));
  const useLocation = createLocationHook(app);
  const query = signal('');

  return function BooksTab() {
    const current = useLocation();
    const books = app.library.books.value;
    const { value: loaded } = useLoaded(() => app.library.ready().then(() => true), []);
    // A list that is still loading, or failed to load, must not look like an empty library.
    if (books.length === 0 && !loaded) return null;
    const failure = app.library.loadError.value;
    if (books.length === 0 && failure !== undefined) {
      return (
        <EmptyState icon="fa-triangle-exclamation" title={t`The books could not be loaded`} hint={failure}>
          <Button onClick={app.library.refresh}>{t`Try again`}</Button>
        </EmptyState>
      );
    }
    if (current.book === undefined) return <BookList app={app} query={query} />;

    const book = books.find(({ uuid }) => uuid === current.book);
    if (book) return <BookView key={book.uuid} editor={editorFor(book.uuid)} book={book} openUid={current.uid} />;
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
