import { stillApplies } from '../../../../shared/checkup/finding';
import { fromNativeEntry } from '../../../../shared/lore/native-entry';
import type { App } from '../../../app';
import { NativeBooks } from '../../../generation/books/native-books';
import { requireWorldInfo } from '../../../host/lore/files/world-info-files';
import { nativeEntriesOf, onNativeBookSaved } from '../../../host/lore/native-books';
import { nativeBookId } from '../../../library/book-id';
import { bookEdits } from '../../../library/edits/book-edits';
import { editedSince } from '../entry-writes';
import type { CheckedBook } from './checked-book';

/** A native book is checked as a scan reads it, not as the editor shows it, which fills in missing fields. */
export function checkedNativeBook(app: App, name: string): CheckedBook {
  const indexes = new NativeBooks();
  const { native } = bookEdits(app);
  return {
    async read(pause) {
      await requireWorldInfo(name);
      const lore = { name, tier: 'global', entries: await nativeEntriesOf(name, pause) } as const;
      await indexes.prepare(lore, pause);
      return indexes.index(lore, []).book;
    },
    watch: (onChange, signal) => onNativeBookSaved((saved) => saved === name && onChange(), signal),
    async change(changes) {
      const { stepId } = await native.step(nativeBookId(name), (edit) => {
        for (const change of changes) {
          const { uid, to } = change;
          if (!edit.has(uid) || !stillApplies(change, fromNativeEntry(edit.native(uid), uid))) throw editedSince();
          edit.update(uid, to);
        }
        return [];
      });
      return async () => void (await native.undoStep(stepId));
    },
  };
}
