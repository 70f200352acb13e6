import { type BookSettings, DEFAULT_SETTINGS } from '../../../shared/lore/book';
import { readBookExtension } from '../../../shared/lore/book-extension';
import { ENTRY_EXTENSION } from '../../../shared/lore/entry-extension';
import { ownExtension } from '../../../shared/lore/extension-fields';
import { cachedBook, type LoadedEntries, listsOf } from '../../host/lore/native-books';

const settingsInFile = (name: string) => readBookExtension(cachedBook(name)?.extensions).settings;

/** A native book's settings: SillyTavern's rules, and those of RoleForge's settings that its file holds. */
export function nativeBookSettings(name: string): BookSettings {
  return { ...DEFAULT_SETTINGS.sillytavern, ...settingsInFile(name) };
}

/** Whether a loaded book or entry has a setting that SillyTavern's own scan would ignore. */
export function needsOurScan(loaded: LoadedEntries): boolean {
  const books = new Set<unknown>();
  for (const list of listsOf(loaded)) {
    for (const { world, extensions } of list) {
      const own = ownExtension(extensions);
      if (own && (ENTRY_EXTENSION.groupCooldown(own.groupCooldown) || ENTRY_EXTENSION.wakes(own.wakes))) return true;
      books.add(world);
    }
  }
  return [...books].some((name) => Object.keys(settingsInFile(String(name))).length > 0);
}
