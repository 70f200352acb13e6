import type { Snapshot } from '../../../shared/contract/subjects/backup-routes';
import type { Database } from '../../../shared/core/db/database';
import { readBytes } from '../../../shared/core/ports/bytes';
import type { StagedLibrary, StreamedFile } from '../../../shared/core/ports/ports';
import { LIMITS } from '../../../shared/errors/limits';
import { type Image, imageOf } from '../database/image';
import type { ImageOpener } from '../database/open-image';
import type { LibraryDraft } from './draft';
import { libraryTooLarge } from './size-limit';

interface StagingParts {
  readonly openImage: ImageOpener;
  loadSnapshot(snapshot: Snapshot): Promise<Image>;
  runningDraft(): LibraryDraft;
}

/** A library that is being restored, in memory. */
export class StagedImage implements StagedLibrary {
  readonly #parts: StagingParts;
  readonly #uploads = new Map<string, Uint8Array>();
  #image: Image = [];
  #isChecked = false;
  #size = 0;

  constructor(parts: StagingParts) {
    this.#parts = parts;
  }

  async copySnapshot(snapshot: Snapshot): Promise<void> {
    this.#image = await this.#parts.loadSnapshot(snapshot);
  }

  async addDatabase(file: StreamedFile): Promise<void> {
    this.#image = imageOf(await this.#read(file));
  }

  async addUpload(name: string, file: StreamedFile): Promise<void> {
    this.#uploads.set(name, await this.#read(file));
  }

  withDatabase<Result>(use: (db: Database) => Result): Result {
    const { db, image } = this.#parts.openImage(this.#image, { check: !this.#isChecked });
    try {
      const result = use(db);
      this.#image = image();
      this.#isChecked = true;
      return result;
    } finally {
      db.close();
    }
  }

  install(): void {
    const draft = this.#parts.runningDraft();
    draft.replaceWith(this.#image);
    for (const [name, bytes] of this.#uploads) draft.uploads.set(name, bytes);
  }

  discard(): void {
    this.#image = [];
    this.#uploads.clear();
  }

  #read(file: StreamedFile): Promise<Uint8Array> {
    this.#size += file.size;
    // The exact limit is checked when it is installed. This one keeps a far larger backup out of memory, and leaves
    // room for the free pages in a backup of a library at the limit.
    if (this.#size > 1.5 * LIMITS.pageLibraryBytes) throw libraryTooLarge();
    return readBytes(file.stream());
  }
}
