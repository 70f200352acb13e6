import { pick } from 'lodash-es';
import { type FixableField, type Patch, reversed, stillApplies } from '../../../../shared/checkup/finding';
import type { IndexedBook } from '../../../../shared/engine/indexed-book';
import { type NativeEntry, toNativeEntry } from '../../../../shared/lore/native-entry';
import { NativeBooks, nativeOf } from '../../../generation/native-books';
import { editNativeBook } from '../../../host/lore/edit-native-book';
import { nativeEntriesOf, onNativeBookSaved } from '../../../host/lore/native-books';
import { requireWorldInfo } from '../../../host/lore/world-info-files';
import { editedSince } from '../entry-writes';
import type { CheckedBook } from './checked-book';

/** Only these are written, so that the rest of an entry stays exactly as its file has it. */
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

/** The file's own uid need not be unique, so it goes with the entry's place. */
interface NativePatch extends Patch<NativeEntry> {
  readonly place: number;
}

function inNativeTerms({ uid, to }: Patch, book: IndexedBook): NativePatch {
  const candidate = book.get(uid);
  const native = candidate && nativeOf(candidate.entry);
  if (!candidate || !native) throw editedSince();
  const names = (Object.keys(to) as FixableField[]).map((field) => NATIVE_NAMES[field]);
  return {
    uid,
    place: candidate.indexInBook,
    // A field that the file lacks is `undefined` here, so that undoing takes it out again.
    from: Object.fromEntries(['uid', ...names].map((name) => [name, native[name]])),
    to: { uid: native.uid, ...pick(toNativeEntry({ ...candidate.entry, ...to }), names) },
  };
}

function write(name: string, changes: readonly NativePatch[]): Promise<void> {
  return editNativeBook(name, (entries) => {
    const places = new Map(entries.map(({ uid }, place) => [uid, place]));
    const fieldsByPlace = changes.map((change) => {
      const { uid } = change.from;
      const place = entries[change.place]?.uid === uid ? change.place : (places.get(uid) ?? -1);
      if (!stillApplies(change, entries[place])) throw editedSince();
      return [place, change.to] as const;
    });
    return new Map(fieldsByPlace);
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
