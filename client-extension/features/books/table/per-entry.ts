import type { Entry } from '../../../../shared/lore/entry';

/** Works a value out once for each entry. An edited entry is a new object, so nothing goes stale. */
export function perEntry<Value>(work: (entry: Entry) => Value): (entry: Entry) => Value {
  const known = new WeakMap<Entry, Value>();
  return (entry) => {
    const value = known.get(entry) ?? work(entry);
    known.set(entry, value);
    return value;
  };
}
