// SillyTavern deep-copies each active book for each scan, which takes far longer than our scan of it. It is given a
// book of one placeholder entry instead, which our first listener replaces before anyone else can see it.
import type { NativeEntry } from '../../../../shared/lore/native-entry';
import { bookSnapshots, cachedBook, type LoadedEntries, listsOf } from '../native-books';
import { type NativeBookFile, worldInfoModules } from '../world-info-modules';

const ENTRIES = Symbol('the entries that a placeholder stands for');
const UNUSED = Symbol('whether the caller of this load drops its result');
type Placeholder = NativeEntry & { readonly [ENTRIES]?: readonly NativeEntry[]; readonly [UNUSED]?: boolean };

let isStartingOwnLoad = false;

/**
 * A stack frame of one of the four private functions whose entries go straight to `WORLDINFO_ENTRIES_LOADED`. Nothing
 * else tells them from other callers of `loadWorldInfo`, who may save what they get and so must get the real book.
 */
const SCAN_LOADER = /\bget(?:Global|Character|Chat|Persona)Lore\b.*\/scripts\/world-info\.js/;

function placeholderBook(name: string): NativeBookFile | undefined {
  const entries = cachedBook(name)?.entries;
  if (!entries || !SCAN_LOADER.test(new Error().stack ?? '')) return undefined;
  const fields = { [ENTRIES]: bookSnapshots.entriesOf(name, entries), [UNUSED]: isStartingOwnLoad };
  return { entries: { 0: { uid: 0, disable: true, ...fields } } };
}

/** Until the signal aborts, scans load placeholders whenever `isWanted`. `replacePlaceholders` must see each load. */
export function skipBookCopies(isWanted: () => boolean, signal: AbortSignal): void {
  if (signal.aborted) return;
  const cache = worldInfoModules().worldInfo.worldInfoCache;
  const copyOf = cache.get.bind(cache);
  cache.get = (name) => (!signal.aborted && isWanted() && placeholderBook(name)) || copyOf(name);
}

/** Has SillyTavern load the active books for the sake of its event alone. It asks for the first before it awaits. */
export function startOwnLoad(): Promise<unknown> {
  isStartingOwnLoad = true;
  try {
    return worldInfoModules().worldInfo.getSortedEntries();
  } finally {
    isStartingOwnLoad = false;
  }
}

/** True only for a load that `startOwnLoad` began. Call it before `replacePlaceholders`. */
export function isOwnLoad(loaded: LoadedEntries): boolean {
  return listsOf(loaded).some((list) => list.some((entry: Placeholder) => entry[UNUSED]));
}

/** Puts each book's entries in its placeholder's place. Unless `asCopies`, nobody may change them. */
export function replacePlaceholders(loaded: LoadedEntries, asCopies: boolean): void {
  for (const list of listsOf(loaded)) {
    for (const entry of list.splice(0) as Placeholder[]) {
      const entries = entry[ENTRIES];
      if (!entries) list.push(entry);
      else for (const one of asCopies ? structuredClone(entries) : entries) list.push(one);
    }
  }
}
