import { signal } from '@preact/signals';
import { memoize } from 'lodash-es';
import type { ComponentType } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { App, WindowLocation } from '../../app';
import { t } from '../../host/translate';
import { holderOf, nativeNameOf } from '../../library/book-id';
import { editableBooks } from '../../library/editable-books';
import type { Library } from '../../library/library';
import { Button } from '../../ui/controls/button';
import { EmptyState } from '../../ui/display/empty-state';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { BookView } from './book/book-view';
import { BookEditorState } from './book-editor-state';
import { BookList } from './book-list/book-list';
import { type EditorContext, goTo } from './editor-context';
import type { FilingFilter } from './filing/filing';

/** A linked book is shown as the native book that holds its entries. */
function findBook(library: Library, id = '') {
  const holder = holderOf(library.books.value, id);
  return editableBooks(library).find(({ uuid }) => uuid === holder);
}

function MissingBook({ app, id }: { app: App; id: string }) {
  const name = nativeNameOf(holderOf(app.library.books.value, id));
  return (
    <EmptyState
      icon="fa-book"
      title={
        name === undefined ? t`This book is not in the library` : t`SillyTavern has no book named “${name}” any more`
      }
      hint={name === undefined ? t`If it was deleted, the trash can bring it back.` : t`It was renamed or deleted.`}
    >
      <Button onClick={() => goTo(app)}>{t`All books`}</Button>
    </EmptyState>
  );
}

/** Resolves once both kinds of book are listed, or have failed to be. */
async function listBooks(library: Library): Promise<true> {
  // Without the server's list, SillyTavern's own is shown.
  const native = library.native().then((books) => books.refreshList());
  await Promise.allSettled([library.ready(), native]);
  return true;
}

/** Makes a hook that follows `app.windowLocation`. If the tab opens with no book named, it resumes the last one. */
function createLocationHook(app: App): () => WindowLocation {
  let last: WindowLocation = { tab: 'books' };
  return function useLocation() {
    const [initial] = useState(() => app.windowLocation.peek());
    const current = app.windowLocation.value;
    const canResume = findBook(app.library, last.book) !== undefined;
    const resumes = current === initial && current?.book === undefined && canResume;
    // The location is cleared as the window starts to fade out. Keep showing the last one until it is gone.
    if (current?.tab === 'books' && !resumes) last = current;
    useLayoutEffect(() => {
      if (resumes) app.windowLocation.value = last;
    }, []);
    return last;
  };
}

/** Makes the "Edit books" tab, which shows the book list, one book, or one of its entries. */
export function booksTab(context: EditorContext): ComponentType {
  const { app } = context;
  const editorFor = memoize((uuid: string) => new BookEditorState(context, uuid));
  const useLocation = createLocationHook(app);
  const query = signal('');
  const filter = signal<FilingFilter>({});

  return function BooksTab() {
    const current = useLocation();
    const books = editableBooks(app.library);
    const { value: loaded } = useLoaded(() => listBooks(app.library), []);
    // A list that is still loading, or failed to load, must not look like an empty library.
    if (books.length === 0 && !loaded) return null;
    if (books.length === 0 && app.library.loadError.value !== undefined) {
      const hint = t`Your books appear here as soon as it is. The notice above says what to do.`;
      return <EmptyState icon="fa-plug-circle-exclamation" title={t`The library is not loaded`} hint={hint} />;
    }
    if (current.book === undefined) return <BookList app={app} query={query} filter={filter} />;

    const book = findBook(app.library, current.book);
    if (book) return <BookView key={book.uuid} editor={editorFor(book.uuid)} book={book} openUid={current.uid} />;
    return loaded ? <MissingBook app={app} id={current.book} /> : null;
  };
}
