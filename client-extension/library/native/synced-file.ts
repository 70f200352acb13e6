import { isEqual } from 'lodash-es';
import { type FilledIn, filledIn, withFilledIn } from '../../../shared/native/filled-in';
import { assignChanges } from '../../../shared/native/json-changes';
import { mergeFiles } from '../../../shared/native/merge-files';
import type { NativeFile } from '../../../shared/native/native-file';
import {
  announceNativeSave,
  cacheNativeFile,
  fetchNativeFile,
  reloadNativeEditor,
  storeNativeFile,
} from '../../host/lore/files/native-files';
import { cachedBook } from '../../host/lore/native-books';

/** SillyTavern saves a second after the last edit. */
const HOST_SAVE_DELAY_MS = 1200;
const MAX_WAITS = 5;

/**
 * Keeps three versions of one World Info file in step: the server's, which another device may change; SillyTavern's
 * cached one, which holds the edits of its editor and of other extensions until it saves them; and our own edits.
 * Its methods must not overlap.
 */
export class SyncedFile {
  readonly #name: string;
  /** The file as the server was last seen to have it. */
  #saved: NativeFile | undefined;
  /** What we last put in SillyTavern's cache. Any other object there came from a call of `saveWorldInfo`. */
  #cached: { readonly file: NativeFile; readonly object: NativeFile } | undefined;
  /** The object of that call. SillyTavern may be about to save it, so it gets every later change too. */
  #hostCopy: NativeFile | undefined;
  /** Stays in the cache, so that reading a book changes no prompt, and out of the file, where nobody has asked for it. */
  #filledIn: FilledIn = new Map();
  /** What that object held before our latest write. A save of it may have been on its way by then. */
  #hostCopyBeforeWrite: NativeFile | undefined;
  readonly #onCacheReplaced: (cached: NativeFile, file: NativeFile) => void;
  readonly #announced = new WeakSet<object>();

  /** `onCacheReplaced` is called if the first read puts the server's version in place of another in the cache. */
  constructor(name: string, onCacheReplaced: (cached: NativeFile, file: NativeFile) => void) {
    this.#name = name;
    this.#onCacheReplaced = onCacheReplaced;
  }

  /** Whether this file came with the event for one of our own saves. True once: a listener may save it again. */
  isOwnSave(file: object): boolean {
    return this.#announced.delete(file);
  }

  /** Repeats our latest write if SillyTavern's save of `hostCopy` was sent before it and reached the server after it. */
  async rewriteIfOvertaken(hostCopy: object): Promise<void> {
    const [sent, file] = [this.#hostCopyBeforeWrite, this.#saved];
    this.#hostCopyBeforeWrite = undefined;
    if (!sent || !file || hostCopy !== this.#hostCopy || this.#takeFromCache() !== file) return;
    if (isEqual(await fetchNativeFile(this.#name), sent)) await storeNativeFile(this.#name, file);
  }

  /** The book with everyone's edits. Pass `hostHasSaved` after SillyTavern's save, which leaves nothing to merge. */
  async read(hostHasSaved = false): Promise<NativeFile> {
    if (!this.#saved) return this.#readFirst();
    const fetched = await fetchNativeFile(this.#name);
    // Mostly nothing has changed. Keeping the known object then spares every later comparison.
    const remote = JSON.stringify(fetched) === JSON.stringify(this.#saved) ? this.#saved : fetched;
    const local = this.#takeFromCache() ?? this.#saved;
    const base = hostHasSaved && local !== this.#saved ? remote : this.#saved;
    const merged = mergeFiles(base, local, remote);
    const hasUnsavedEdits = merged !== remote && !isEqual(merged, remote);
    this.#saved = remote;
    return this.#publish(local, hasUnsavedEdits ? merged : remote);
  }

  /**
   * Saves `after`, made from the `before` that `read` has just returned. The cache gets it first, so that whatever
   * SillyTavern saves meanwhile includes it.
   */
  async write(before: NativeFile, after: NativeFile): Promise<NativeFile> {
    const local = this.#takeFromCache() ?? before;
    const file = this.#publish(local, mergeFiles(before, local, after));
    try {
      await storeNativeFile(this.#name, file);
    } catch (error) {
      // Only the answer may have been lost.
      if (!isEqual(await fetchNativeFile(this.#name).catch(() => undefined), file)) {
        const latest = this.#takeFromCache() ?? file;
        this.#publish(latest, mergeFiles(file, latest, local));
        throw error;
      }
    }
    this.#saved = file;
    this.#hostCopyBeforeWrite = this.#hostCopy && local;
    const copy = structuredClone(file);
    this.#announced.add(copy);
    // Not awaited: a listener may itself edit this book through RoleForge.
    announceNativeSave(this.#name, copy).catch(console.error);
    return file;
  }

  /** The cached book, as an object that nobody else changes. */
  #takeFromCache(): NativeFile | undefined {
    const cached = cachedBook(this.#name) as NativeFile | undefined;
    if (cached === undefined) return undefined;
    if (cached === this.#cached?.object) return this.#cached.file;
    this.#hostCopy = cached;
    return structuredClone(cached);
  }

  #publish(local: NativeFile | undefined, file: NativeFile): NativeFile {
    this.#cached = { file, object: withFilledIn(file, this.#filledIn) };
    cacheNativeFile(this.#name, this.#cached.object);
    if (local === undefined || isEqual(local, file)) return file;
    if (this.#hostCopy) assignChanges(this.#hostCopy, local, file);
    reloadNativeEditor(this.#name);
    return file;
  }

  /**
   * With no earlier version to compare with, a cache that differs from the server is either out of date or about to be
   * saved. Once it has stood still for longer than SillyTavern waits to save, the server's version is taken.
   */
  async #readFirst(): Promise<NativeFile> {
    let seen: NativeFile | undefined;
    for (let waits = 0; ; waits++) {
      const remote = await fetchNativeFile(this.#name);
      const local = this.#takeFromCache();
      if (!local || isEqual(local, remote) || isEqual(local, seen) || waits === MAX_WAITS) {
        this.#saved = remote;
        if (local) this.#filledIn = filledIn(local, remote);
        if (local && waits === MAX_WAITS) return this.#publish(local, local);
        if (local) this.#onCacheReplaced(local, remote);
        return this.#publish(local, remote);
      }
      seen = local;
      await new Promise((resolve) => setTimeout(resolve, HOST_SAVE_DELAY_MS));
    }
  }
}
