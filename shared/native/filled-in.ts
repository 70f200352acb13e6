import { isEmpty, pickBy } from 'lodash-es';
import { isObject, type JsonObject } from '../lore/json-object';
import { type NativeFile, slotsOf, withSlots } from './native-file';

/** The defaults that SillyTavern's editor fills in, and that a scan reads differently from a missing field. */
const DEFAULTS: JsonObject = { position: 0, order: 100, probability: 100, useProbability: true, selective: true };

/** By slot, the fields that were filled in. */
export type FilledIn = ReadonlyMap<string, JsonObject>;

const missingFrom = (entry: JsonObject, fields: JsonObject) => pickBy(fields, (_, name) => !(name in entry));

/**
 * What SillyTavern's editor has filled into its cached copy of an old or sparse file. It does not save that, but until
 * the page is reloaded the book is scanned with it.
 */
export function filledIn(cached: NativeFile, file: NativeFile): FilledIn {
  const cachedEntries = slotsOf(cached);
  const filled = new Map<string, JsonObject>();
  for (const [slot, entry] of slotsOf(file)) {
    const shown = cachedEntries.get(slot);
    if (!isObject(entry) || !isObject(shown)) continue;
    const fields = pickBy(missingFrom(entry, DEFAULTS), (value, name) => shown[name] === value);
    if (!isEmpty(fields)) filled.set(slot, fields);
  }
  return filled;
}

export function withFilledIn(file: NativeFile, filled: FilledIn): NativeFile {
  if (filled.size === 0) return file;
  const slots = new Map(slotsOf(file));
  for (const [slot, fields] of filled) {
    const entry = slots.get(slot);
    if (isObject(entry)) slots.set(slot, { ...entry, ...missingFrom(entry, fields) });
  }
  return withSlots(file, slots);
}
