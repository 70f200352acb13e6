import { isEqual } from 'lodash-es';
import { damagedLibrary, StorageFault } from '../../../shared/core/db/faults';
import { msg, type Translatable } from '../../../shared/errors/message';
import type { ImageOpener, OpenImage } from '../database/open-image';
import { type DataFiles, LostFile } from '../server-files/data-files';
import { loadDatabase, NO_DATABASE } from '../server-files/layers';
import { type Contents, filesIn, NO_CONTENTS, namesOf, type StoredSnapshot } from '../server-files/manifest';
import type { CommitId, ManifestStore } from '../server-files/manifest-store';
import type { StoredLibrary } from './store-draft';

/** `replaced`: revisions that the tabs remember may now mean something else. */
export type OutsideChange = 'changed' | 'replaced';

/** Said before any restore is offered, since a repair from another browser's cache loses nothing. */
const CACHED_COPY = msg`If another browser used the library lately, open RoleForge there first: it may repair the file.`;

/** The library as this page last read or wrote it. Only what the server has is ever in here. */
export class LoadedLibrary {
  readonly #manifests: ManifestStore;
  readonly #files: DataFiles;
  readonly #openImage: ImageOpener;
  readonly #onOutsideChange: (change: OutsideChange) => void;
  #stored: StoredLibrary = { contents: NO_CONTENTS, database: undefined };
  #commitId: CommitId | undefined;
  #current: OpenImage | StorageFault | undefined;
  #lostFiles: string[] = [];

  constructor(
    manifests: ManifestStore,
    files: DataFiles,
    openImage: ImageOpener,
    onOutsideChange: (change: OutsideChange) => void,
  ) {
    this.#manifests = manifests;
    this.#files = files;
    this.#openImage = openImage;
    this.#onOutsideChange = onOutsideChange;
  }

  get isLoaded(): boolean {
    return this.#current !== undefined;
  }

  /** The open database, or why there is none. */
  get current(): OpenImage | StorageFault {
    if (!this.#current) throw new Error('The library has not been loaded.');
    return this.#current;
  }

  /** Without the snapshots that need a lost file. */
  get stored(): StoredLibrary {
    const { contents, database } = this.#stored;
    const isWhole = ({ layers }: StoredSnapshot) =>
      !namesOf(filesIn(layers)).some((name) => this.#lostFiles.includes(name));
    return { contents: { ...contents, snapshots: contents.snapshots.filter(isWhole) }, database };
  }

  /** Whether the server has lost a file of the library that this page still holds in memory. */
  get needsRepair(): boolean {
    return this.#lostFiles.length > 0 && this.#stored.database !== undefined;
  }

  /** Takes in what other devices have written. With `takeOver`, this page is the writer afterwards. */
  async update(how: 'refresh' | 'takeOver'): Promise<void> {
    const before = { id: this.#stored.contents.id, origin: this.#stored.contents.origin, commitId: this.#commitId };
    const wasOpen = this.#stored.database !== undefined;
    try {
      await this.#manifests[how]();
      await this.#load();
    } catch (error) {
      if (!(error instanceof StorageFault)) throw error;
      this.#set({ contents: { ...NO_CONTENTS, id: error.code }, database: undefined }, error);
    }
    this.#commitId = this.#manifests.commitId;
    const { contents, database } = this.#stored;
    if (before.commitId && (contents.id !== before.id || wasOpen !== (database !== undefined))) {
      const isSameLibrary = before.origin === null || before.origin === contents.origin;
      const follows = wasOpen && isSameLibrary && this.#manifests.includes(before.commitId);
      this.#onOutsideChange(follows ? 'changed' : 'replaced');
    }
    if (database) this.#lostFiles = await this.#files.lost(filesIn(contents.database?.layers ?? []));
  }

  /** Takes over what this page has just committed. */
  adopt(stored: StoredLibrary, open: OpenImage): void {
    this.#set(stored, open);
    this.#commitId = this.#manifests.commitId;
    this.#lostFiles = [];
  }

  close(): void {
    if (this.#current && !(this.#current instanceof StorageFault)) this.#current.db.close();
  }

  async #load(): Promise<void> {
    const { contents, commitId } = this.#manifests;
    if (this.#stored.database && contents.id === this.#stored.contents.id) return;
    if (!contents.database)
      return this.#setDamaged(contents, msg`The list of the library's files is missing or damaged.`);
    try {
      const known = this.#stored.database ?? NO_DATABASE;
      const database = await loadDatabase(this.#files, contents.database, known, { cache: true });
      this.#set({ contents, database }, this.#openImage(database.image));
    } catch (error) {
      if (!(error instanceof LostFile)) throw error;
      // Another device may have replaced the file since the manifest was read.
      await this.#manifests.refresh();
      if (!isEqual(commitId, this.#manifests.commitId)) return this.#load();
      await this.#setDamaged(contents, msg`${error.translatable} ${CACHED_COPY}`, error.fileName);
    }
  }

  async #setDamaged(contents: Contents, problem: Translatable, ...lost: string[]): Promise<void> {
    const missing = await this.#files.missing(contents.snapshots.flatMap(({ layers }) => filesIn(layers)));
    this.#lostFiles = [...lost, ...missing];
    this.#stored = { contents, database: undefined };
    this.#set(this.#stored, damagedLibrary(problem, this.stored.contents.snapshots));
  }

  #set(stored: StoredLibrary, current: OpenImage | StorageFault): void {
    if (current !== this.#current) this.close();
    this.#stored = stored;
    this.#current = current;
    if (stored.database) this.#files.cacheOnly(filesIn(stored.contents.database?.layers ?? []));
  }
}
