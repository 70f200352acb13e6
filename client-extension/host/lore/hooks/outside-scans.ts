import type { NativeEntry } from '../../../../shared/lore/native-entry';
import { PLACES } from '../../../../shared/lore/native-entry';
import { copyHostTimers, type HostTimers, restoreHostTimers } from '../host-timers';
import { LIBRARY_BOOK, type LoadedEntries } from '../native-books';

const MARKER_BOOK = 'RoleForge outside scan';

interface Pass {
  readonly sortedEntries: readonly NativeEntry[];
  readonly activated: { readonly entries: Map<string, NativeEntry> };
}

const isInAuthorsNote = ({ position }: NativeEntry) =>
  ['noteTop', 'noteBottom'].includes(PLACES[Number(position)] ?? '');

/**
 * Keeps apart from generations the scans that other extensions start with `getWorldInfoPrompt`. Their events look like
 * a generation's, so each is given a disabled marker entry to be recognised by.
 */
export class OutsideScans {
  readonly #activated = new WeakSet<NativeEntry>();
  #timers: HostTimers | undefined;

  mark(loaded: LoadedEntries): void {
    this.#timers = copyHostTimers();
    loaded.globalLore.push({ uid: 0, world: MARKER_BOOK, key: [], content: '', order: 0, disable: true });
  }

  /** Returns false if the pass belongs to some other scan. */
  onPass({ sortedEntries, activated }: Pass, isBuildingPrompt: boolean): boolean {
    if (!sortedEntries.some(({ world }) => world === MARKER_BOOK)) return false;
    // SillyTavern has measured the open chat's timed effects against the caller's chat, and dropped those that misfit.
    restoreHostTimers(this.#timers);
    this.#timers = undefined;
    for (const [key, entry] of activated.entries) {
      this.#activated.add(entry);
      // Every scan writes its entries into the Author's Note, where they would join the prompt that is being built.
      if (isBuildingPrompt && entry[LIBRARY_BOOK] && isInAuthorsNote(entry)) activated.entries.delete(key);
    }
    return true;
  }

  /** Whether an outside scan activated these entries. */
  activated(entries: readonly NativeEntry[]): boolean {
    return entries.some((entry) => this.#activated.has(entry));
  }
}
