import { isEqual, pickBy } from 'lodash-es';
import { IndexedBook } from '../../../shared/engine/indexed-book';
import type { ActiveBook } from '../../../shared/engine/scan-input';
import type { Entry } from '../../../shared/lore/entry';
import { fromNativeEntry, type NativeEntry } from '../../../shared/lore/native-entry';
import type { ActiveNativeBook } from '../../host/lore/native-books';
import { asHostEntry } from './host-entries';
import { editedForms, hasSameFields } from './native-books';

/** What came back from other extensions for one entry, and the entry that was made of it. */
interface Reading {
  readonly stored: Entry | undefined;
  readonly returned: NativeEntry;
  readonly entry: Entry;
}

/** Takes only the fields that were changed, because SillyTavern's shape cannot hold all of a library entry. */
function withReturnedFields(returned: NativeEntry, uid: number, book: IndexedBook): Entry {
  const stored = book.get(uid)?.entry;
  const given = stored && asHostEntry(stored, book);
  if (stored && hasSameFields(given, returned)) return stored;
  const after = fromNativeEntry(returned, uid);
  const before = given && fromNativeEntry(given, uid);
  const changed = pickBy(after, (value, name) => !isEqual(value, before?.[name as keyof Entry]));
  const entry = stored ? { ...stored, ...changed } : after;
  editedForms.set(entry, returned);
  return entry;
}

/**
 * A second index of a library book, which holds its entries as other extensions have edited, filtered and ordered
 * them. Only an entry that comes back differently from last time is indexed again.
 */
export class EditedBook {
  readonly #stored: IndexedBook;
  readonly #index: IndexedBook;
  #readings = new Map<number, Reading>();

  constructor(stored: IndexedBook) {
    this.#stored = stored;
    this.#index = new IndexedBook(stored.label);
  }

  update({ entries, places, tier }: ActiveNativeBook): ActiveBook {
    const readings = new Map<number, Reading>();
    const keptPlaces: number[] = [];
    for (const [at, returned] of entries.entries()) {
      const uid = Number.isInteger(Number(returned.uid)) ? Number(returned.uid) : -1 - at;
      if (readings.has(uid)) continue;
      const stored = this.#stored.get(uid)?.entry;
      const last = this.#readings.get(uid);
      const isSame = last && last.stored === stored && hasSameFields(last.returned, returned);
      readings.set(uid, isSame ? last : { stored, returned, entry: withReturnedFields(returned, uid, this.#stored) });
      keptPlaces.push(places?.[at] ?? at);
    }
    this.#readings = readings;

    // Under `roleforge` rules, ties between books go by each entry's place in its own book.
    const placedByHost = this.#stored.label.settings.rules === 'sillytavern';
    this.#index.label = this.#stored.label;
    this.#index.setEntries(
      Array.from(readings.values(), ({ entry }) => entry),
      placedByHost ? keptPlaces : undefined,
    );
    return { book: this.#index, tier, placedByHost };
  }
}
