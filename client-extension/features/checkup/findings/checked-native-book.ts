import { pick } from 'lodash-es';
import { type FixableField, type Patch, reversed, stillApplies } from '../../../../shared/checkup/finding';
import type { IndexedBook } from '../../../../shared/engine/indexed-book';
import { type NativeEntry, toNativeEntry } from '../../../../shared/lore/native-entry';
import { NativeBooks, nativeOf } from '../../../generation/books/native-books';
import { editNativeBook } from '../../../host/lore/edit-native-book';
import { nativeEntriesOf, onNativeBookSaved } from '../../../host/lore/native-books';
import { requireWorldInfo } from '../../../host/lore/world-info-files';
import { editedSince } from '../entry-writes';
import type { CheckedBook } from './checked-book';

/** SillyTavern's name for each fixable field. Only changed fields are written, so the rest of an entry is untouched. */
const NATIVE_NAMES: Readonly<Record<FixableField, string>> = {
  key: 'key',
  optional_filter: 'keysecondary',
  enabled: 'disable',
  probability: 'probability',
  depth: 'scanDepth',
  delayUntilRecursion: 'delayUntilRecursion',
  excludeRecursion: 'excludeRecursion',
  preventRecursion: 'preventRecursion',
  caseSensitive: 'caseSensitive',
  matchWholeWords: 'matchWholeWords',
  insertion_position: 'position',
};

/** A patch in SillyTavern's field names. A uid in the file need not be unique, so the entry's index is kept too. */
interface NativePatch extends Patch<NativeEntry> {
  readonly index: number;
}

function inNativeTerms({ uid, to }: Patch, book: IndexedBook): NativePatch {
  const candidate = book.get(uid);
  const native = candidate && nativeOf(candidate.entry);
  if (!candidate || !native) throw editedSince();
  const names = (Object.keys(to) as FixableField[]).map((field) => NATIVE_NAMES[field]);
  return {
    uid,
    index: candidate.indexInBook,
    // A field that the file lacks is `undefined` here, so that an undo removes it again.
    from: Object.fromEntries(['uid', ...names].map((name) => [name, native[name]])),
    to: { uid: native.uid, ...pick(toNativeEntry({ ...candidate.entry, ...to }), names) },
  };
}

function write(name: string, changes: readonly NativePatch[]): Promise<void> {
  return editNativeBook(name, (entries) => {
    const indexByUid = new Map(entries.map(({ uid }, index) => [uid, index]));
    const fieldsByIndex = changes.map((change) => {
      const { uid } = change.from;
      const index = entries[change.index]?.uid === uid ? change.index : (indexByUid.get(uid) ?? -1);
      if (!stillApplies(change, entries[index])) throw editedSince();
      return [index, change.to] as const;
    });
    return new Map(fieldsByIndex);
  });
}

export function checkedNativeBook(name: string): CheckedBook {
  const indexes = new NativeBooks();
  return {
    async read() {
      await requireWorldInfo(name);
      return indexes.index({ name, tier: 'global', entries: await nativeEntriesOf(name) }, []).book;
    },
    watch: (onChange, signal) => onNativeBookSaved((saved) => saved === name && onChange(), signal),
    async change(changes, book) {
      const natives = changes.map((change) => inNativeTerms(change, book));
      await write(name, natives);
      const back = natives.map((change) => ({ ...change, ...reversed(change) }));
      return () => write(name, back);
    },
  };
}
