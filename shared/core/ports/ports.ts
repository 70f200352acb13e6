// Everything that the core needs from its home. A home writes these, and passes them to `createCore`.

import type { EventName, Events } from '../../contract/events';
import type { Route } from '../../contract/route';
import type { Snapshot } from '../../contract/subjects/backup-routes';
import type { Ports as ScanPorts } from '../../engine/scan-input';
import type { Log } from '../../errors/log';
import type { Refusal } from '../../errors/refusal';
import type { PdfReader } from '../../fragments/extract/pdf';
import type { Database } from '../db/database';
import type { DiskFault } from '../db/faults';
import type { ByteStream } from './bytes';

/** The ports of one account's library. */
export interface CorePorts {
  readonly database: DatabaseSource;
  readonly files: FileStore;
  readonly snapshots: SnapshotStore;
  readonly space: Space;
  readonly events: EventSink;
  /** Whether the job's caller has cancelled it. It is asked in mid-transaction, so it cannot wait for a message. */
  readonly isCancelled: (jobId: string) => boolean;
  readonly gzip: Gzip;
  /** Milliseconds since 1970. */
  readonly now: () => number;
  /** A version 4 UUID in lower case. `crypto.randomUUID` is missing in a page that is served over plain HTTP. */
  readonly newUuid: () => string;
  readonly log: Log;
  readonly readPdf: PdfReader;
  /** One of the account's World Info files, by the name that SillyTavern shows. `undefined` if there is none. */
  readonly readWorldInfo: (name: string) => Promise<Uint8Array | undefined>;
  /** Makes the runner for one check-up. It must stop a pattern after `LIMITS.patternMs`. */
  readonly createPatternRunner: () => ScanPorts['findPattern'];
  /**
   * For a home whose storage is remote. Runs one synchronous step that may write, and resolves once its changes are
   * stored. If another device wrote first, the step's changes and events are dropped and it runs again.
   */
  readonly commit?: <Result>(step: () => Result, route?: Route) => Promise<Result>;
}

export interface DatabaseSource {
  /** The SQLite library's name, which `/health` reports. */
  readonly driver: string;
  /**
   * The library's database: checked by `checkOpened`, with foreign keys on, and migrated. It is called on every
   * access, so keep the database open. Throws a `StorageFault` while the library cannot be opened.
   */
  open(): Database;
  /** Receives each error that a handler throws. Returns a fault if it shows a damaged database or a full disk. */
  diagnose(error: unknown): Refusal | undefined;
  /** Why nothing can be saved at present, if the home knows of a reason. */
  diskFault?(): DiskFault | undefined;
}

/** A file that is read as a stream, once. A `Blob` fits. */
export interface StreamedFile {
  readonly size: number;
  stream(): ByteStream;
}

/** The uploaded originals of fragments. A file never changes once it is written. */
export interface FileStore {
  /** Called inside a transaction, so it is synchronous. */
  write(name: string, bytes: Uint8Array): void;
  open(name: string): Promise<StreamedFile | undefined>;
  /** Deletes the files that neither the database nor a snapshot names. */
  sweep(): void;
}

/** The room that the library takes in its home. */
export interface Space {
  /** In bytes. `available` is how much more there is room for, or `null` if that is unknown. */
  measure(): Record<'database' | 'files' | 'snapshots' | 'damaged', number> & { available: number | null };
  /** Rewrites the database without its unused pages. It is called only at the user's request, outside a transaction. */
  compact(): void;
}

/** A database file, and the names of the uploads that it needs. */
export interface LibraryCopy {
  readonly database: StreamedFile;
  readonly uploads: readonly string[];
}

export interface SnapshotStore {
  /** Newest first. */
  list(): Snapshot[];
  /** Copies the library's database as it is. It is synchronous, so that no write falls between it and a restore. */
  take(reason: Snapshot['reason']): Snapshot;
  open(snapshot: Snapshot): Promise<LibraryCopy>;
  /** Copies the library without writing anything, for a backup when `take` has thrown a `DiskFault`. */
  openUnsaved?(): Promise<LibraryCopy>;
  remove(snapshot: Snapshot): void;
  /** Starts an empty library beside the current one, for a restore to fill. */
  stage(): StagedLibrary;
}

/** A library that is being put together and checked. The current one is untouched until `install`. */
export interface StagedLibrary {
  copySnapshot(snapshot: Snapshot): Promise<void>;
  addDatabase(file: StreamedFile): Promise<void>;
  addUpload(name: string, file: StreamedFile): Promise<void>;
  /** Opens its database as `DatabaseSource.open` would, or a new one if none was added. `use` may change it. */
  withDatabase<Result>(use: (db: Database) => Result): Result;
  /** Adds its uploads to the file store, and makes its database the library's. */
  install(): void;
  /** Deletes whatever is left of it. Always called last. */
  discard(): void;
}

export interface EventSink {
  /** How many of the account's tabs are listening. */
  readonly listenerCount: number;
  send<Name extends EventName>(name: Name, payload: Events[Name]): void;
}

/** A port because Node 20's `CompressionStream` ignores backpressure, and would hold a large backup in memory. */
export interface Gzip {
  compress(bytes: ByteStream): ByteStream;
  /** The result fails with a `GzipError` if the input is not whole, valid gzip. */
  decompress(bytes: ByteStream): ByteStream;
}

export class GzipError extends Error {
  readonly problem: 'not-gzip' | 'cut-off' | 'damaged';

  constructor(problem: GzipError['problem']) {
    super(`The gzip stream cannot be read: ${problem}.`);
    this.problem = problem;
  }
}
