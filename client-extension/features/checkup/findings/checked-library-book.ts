import { reversed } from '../../../../shared/checkup/finding';
import { type IndexedBook, indexInSlices } from '../../../../shared/engine/indexed-book';
import type { App } from '../../../app';
import { labelOf } from '../../../generation/books/library-book';
import { changeEntries } from '../entry-writes';
import type { CheckedBook } from './checked-book';

export function checkedLibraryBook(app: App, uuid: string): CheckedBook {
  let index: IndexedBook | undefined;
  return {
    async read(pause) {
      const book = (await app.library.open(uuid)).peek();
      const label = labelOf(book);
      index ??= await indexInSlices(label, book.entries, pause);
      index.label = label;
      index.setEntries(book.entries);
      return index;
    },
    watch(onChange, signal) {
      const follow = async () => {
        const stored = await app.library.open(uuid);
        const first = stored.peek();
        const stop = stored.subscribe((book) => book !== first && onChange());
        if (signal.aborted) stop();
        else signal.addEventListener('abort', stop);
      };
      // `read` fails for the same reason and reports it to the user.
      follow().catch(() => {});
    },
    async change(changes) {
      await changeEntries(app, uuid, changes);
      return () => changeEntries(app, uuid, changes.map(reversed));
    },
  };
}
