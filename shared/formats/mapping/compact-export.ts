// Large books are exported compactly: with every field written out, the largest would exceed the import's size limit.
import { isEqual, omit } from 'lodash-es';
import type { BookContent } from '../../lore/book';
import type { JsonObject } from '../../lore/json-object';

const MAX_ENTRIES_IN_FULL = 5000;

/** Whether a book is exported without indentation and without the settings that are off. */
export function isLarge({ entries }: BookContent): boolean {
  return entries.length > MAX_ENTRIES_IN_FULL;
}

/** Settings that some reader takes for something other than their default when they are missing. */
const ALWAYS_WRITTEN = ['position', 'depth', 'probability', 'useProbability', 'groupWeight', 'displayIndex'];

/** Returns a function that sets, in place, each setting that equals its default to `undefined`, which JSON omits. */
export function defaultsRemover(defaults: JsonObject): (settings: Record<string, unknown>) => JsonObject {
  const removable = Object.entries(omit(defaults, ALWAYS_WRITTEN));
  return (settings) => {
    for (const [name, defaultValue] of removable) if (isEqual(settings[name], defaultValue)) settings[name] = undefined;
    return settings;
  };
}
