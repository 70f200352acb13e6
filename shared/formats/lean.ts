// A full book with every field written out would be larger than an import accepts.
import { isEqual, mapValues, omit } from 'lodash-es';
import type { BookContent } from '../lore/book';
import type { JsonRecord } from './values';

const MOST_ENTRIES_IN_FULL = 5000;

/** Whether a book is exported without indentation and without the settings that are off. */
export function isLarge({ entries }: BookContent): boolean {
  return entries.length > MOST_ENTRIES_IN_FULL;
}

/** Settings that some reader takes for something other than their default when they are missing. */
const ALWAYS_WRITTEN = ['position', 'depth', 'probability', 'useProbability', 'groupWeight', 'displayIndex'];

/** Gives a function that turns each setting that is as in `defaults` to `undefined`, which JSON leaves out. */
export function leavingOut(defaults: JsonRecord): (settings: JsonRecord) => JsonRecord {
  const needless: JsonRecord = omit(defaults, ALWAYS_WRITTEN);
  return (settings) => mapValues(settings, (value, name) => (isEqual(value, needless[name]) ? undefined : value));
}
