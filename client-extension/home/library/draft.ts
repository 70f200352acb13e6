import type { Snapshot } from '../../../shared/contract/subjects/backup-routes';
import { nextSnapshotTime } from '../../../shared/core/backup/snapshot-times';
import type { Database } from '../../../shared/core/db/database';
import { StorageFault } from '../../../shared/core/db/faults';
import { uploadNamesIn } from '../../../shared/core/ports/uploads';
import { randomId } from '../../../shared/text/random-id';
import { bytesOf, type Image, isSameImage } from '../database/image';
import type { ImageOpener, OpenImage } from '../database/open-image';

/** A snapshot that is not on the server yet. */
export interface TakenSnapshot {
  readonly snapshot: Snapshot;
  readonly image: Image;
  readonly uploads: readonly string[];
  /** See `StoredSnapshot.isSeparate`. */
  readonly isSeparate: boolean;
}

/** `earlier` is newest first. */
export function newSnapshot(reason: Snapshot['reason'], image: Image, earlier: readonly Snapshot[]): Snapshot {
  return { id: randomId(), reason, takenAt: nextSnapshotTime(earlier).toISOString(), bytes: bytesOf(image) };
}

export function snapshotOf(open: OpenImage, reason: Snapshot['reason'], earlier: readonly Snapshot[]): TakenSnapshot {
  const image = open.image();
  const uploads = uploadNamesIn(open.db);
  return { snapshot: newSnapshot(reason, image, earlier), image, uploads, isSeparate: reason === 'manual' };
}

/** What one step has changed, on a copy of the library that nothing else reads until the server has it. */
export class LibraryDraft {
  readonly uploads = new Map<string, Uint8Array>();
  /** Oldest first. */
  readonly takenSnapshots: TakenSnapshot[] = [];
  readonly removedSnapshots = new Set<string>();
  /** Each sends an event. */
  readonly events: (() => void)[] = [];
  /** Whether a restore has put another database in place. */
  isReplaced = false;
  /** Whether everything is to be stored anew, to give space back. */
  isCompacted = false;
  readonly #start: Image;
  readonly #openImage: ImageOpener;
  #database: OpenImage | StorageFault;

  constructor(current: OpenImage | StorageFault, openImage: ImageOpener) {
    this.#openImage = openImage;
    this.#start = current instanceof StorageFault ? [] : current.image();
    this.#database = current instanceof StorageFault ? current : openImage(this.#start);
  }

  /** Throws the library's fault, until a restore has replaced it. */
  get open(): OpenImage {
    if (this.#database instanceof StorageFault) throw this.#database;
    return this.#database;
  }

  get db(): Database {
    return this.open.db;
  }

  get hasChanges(): boolean {
    if (this.#database instanceof StorageFault) return false;
    const changesSnapshots = this.takenSnapshots.length > 0 || this.removedSnapshots.size > 0;
    return this.isReplaced || this.isCompacted || changesSnapshots || !isSameImage(this.#start, this.#database.image());
  }

  replaceWith(image: Image): void {
    const next = this.#openImage(image);
    this.discard();
    this.#database = next;
    this.isReplaced = true;
  }

  discard(): void {
    if (!(this.#database instanceof StorageFault)) this.#database.db.close();
  }
}
