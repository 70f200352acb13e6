import { useEffect } from 'preact/hooks';
import type { BookSummary } from '../../../../shared/lore/book';
import type { App } from '../../../app';
import { nativeNameOf } from '../../../library/book-id';
import { useLoaded } from '../../../ui/hooks/use-loaded';

/** Nothing announces another device's save of a native book, so it is read again whenever the user comes back to it. */
function useCatchUp({ library }: App, name: string | undefined): void {
  useEffect(() => {
    if (name === undefined) return;
    const catchUp = async () => {
      const book = (await library.native()).book(name);
      // A failure shows with the next edit, which reads the file first.
      if (!document.hidden && book.loaded.peek()) await book.refresh().catch(console.warn);
    };
    const shown = new AbortController();
    window.addEventListener('focus', catchUp, { signal: shown.signal });
    document.addEventListener('visibilitychange', catchUp, { signal: shown.signal });
    void catchUp();
    return () => shown.abort();
  }, [name]);
}

/** A book's entries, with live updates. */
export function useEntries(app: App, { uuid }: BookSummary) {
  const { value, error, reload } = useLoaded(() => app.library.open(uuid), [uuid]);
  useCatchUp(app, nativeNameOf(uuid));
  return { entries: value?.value.entries, error, reload };
}
