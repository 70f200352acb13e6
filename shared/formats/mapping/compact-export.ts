// A full book with every field written out would be larger than an import accepts.
import { isEqual, omit } from 'lodash-es';
import type { BookContent } from '../../lore/book';
import type { JsonRecord } from './value-readers';

const MOST_ENTRIES_IN_FULL = 5000;

/** Whether a book is exported without indentation and without the settings that are off. */
export function isLarge({ entries }: BookContent): boolean {
  return entries.length > MOST_ENTRIES_IN_FULL;
}

/** Settings that some reader takes for something other than their default when they are missing. */
const ALWAYS_WRITTEN = ['position', 'depth', 'probability', 'useProbability', 'groupWeight', 'displayIndex'];

/** Gives a function that turns each setting that is as in `defaults` to `undefined`, which JSON leaves out. In place. */
export function defaultsRemover(defaults: JsonRecord): (settings: Record<string, unknown>) => JsonRecord {
  const needless = Object.entries(omit(defaults, ALWAYS_WRITTEN));
  return (settings) => {
    for (const [name, usual] of needless) if (isEqual(settings[name], usual)) settings[name] = undefined;
    return settings;
  };
}
