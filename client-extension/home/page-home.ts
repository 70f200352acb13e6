// The core's home in the page: SQLite in memory, kept in the account's files. See docs/development/storage.md.
import type { Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import { STATE_HEADER } from '../../shared/contract/subjects/move-routes';
import { type Core, createCore } from '../../shared/core/core';
import { StorageFault } from '../../shared/core/db/faults';
import type { CorePorts, EventSink } from '../../shared/core/ports/ports';
import { errorResponse } from '../../shared/core/routing/responses';
import type { Backoff } from '../host/backoff';
import { FileRequestError } from '../host/files';
import { imageOpener } from './database/open-image';
import type { FileCache } from './file-cache';
import { browserGzip } from './gzip';
import { LibraryWriter } from './library/library-writer';
import { LoadedLibrary, type OutsideChange } from './library/loaded-library';
import { refusalFor, type SaveState, UPLOAD_BACKOFF } from './library/retries';
import { pagePorts } from './page-ports';
import { DataFiles } from './server-files/data-files';
import { type LibraryFiles, ManifestStore } from './server-files/manifest-store';

export interface PageHomeOptions
  extends Pick<CorePorts, 'events' | 'readPdf' | 'readWorldInfo' | 'createPatternRunner' | 'isCancelled' | 'log'> {
  readonly sqlite: Sqlite3Static;
  readonly files: LibraryFiles;
  readonly cache: FileCache;
  readonly onState: (state: SaveState) => void;
  /** Another device's changes were taken in. No event says what they were, so everything must be fetched again. */
  readonly onCaughtUp: () => void;
  readonly backoff?: Backoff;
}

export interface PageHome extends Core {
  readonly ports: CorePorts;
  /** Takes in what other devices have written. Writes do so by themselves, and reads do not. Never rejects. */
  catchUp(): Promise<void>;
  /** Resolves once the writes, and the tidying that follows them, are done. */
  settled(): Promise<void>;
  /** A write that is being retried is given up. */
  close(): Promise<void>;
}

/** `crypto.randomUUID` is missing over plain HTTP. */
function newUuid(): string {
  const randomDigit = (place: string) => {
    const value = (crypto.getRandomValues(new Uint8Array(1))[0] as number) % 16;
    return (place === 'x' ? value : 8 + (value % 4)).toString(16);
  };
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, randomDigit);
}

/** Holds a step's events back until the server has its changes. Progress cannot wait for that. */
function heldUntilStored(events: EventSink, writer: LibraryWriter): EventSink {
  return {
    get listenerCount() {
      return events.listenerCount;
    },
    send(name, payload) {
      if (writer.draft && name !== 'job.progress') writer.draft.events.push(() => events.send(name, payload));
      else events.send(name, payload);
    },
  };
}

/** Asks the server for nothing until the first request, and creates no file until the first change. */
export function openPageHome(options: PageHomeOptions): PageHome {
  const { sqlite, events, log, onState, onCaughtUp, backoff = UPLOAD_BACKOFF } = options;
  function onOutsideChange(change: OutsideChange): void {
    if (change === 'replaced') events.send('library.restored', {});
    onCaughtUp();
  }

  const openImage = imageOpener(sqlite, log, newUuid);
  const manifests = new ManifestStore(options.files, log);
  const files = new DataFiles(options.files, options.cache, manifests);
  const library = new LoadedLibrary(manifests, files, openImage, onOutsideChange);
  const writer = new LibraryWriter({ library, manifests, files, openImage, backoff, onState, log });
  const ports: CorePorts = {
    ...pagePorts({ library, files, openImage, writer }),
    events: heldUntilStored(events, writer),
    gzip: browserGzip,
    now: () => Date.now(),
    newUuid,
    log,
    readPdf: options.readPdf,
    readWorldInfo: options.readWorldInfo,
    createPatternRunner: options.createPatternRunner,
    isCancelled: options.isCancelled,
  };
  const core = createCore(ports);

  let catchingUp: Promise<void> | undefined;
  function catchUpOnce(): Promise<void> {
    catchingUp ??= writer.catchUp().finally(() => {
      catchingUp = undefined;
    });
    return catchingUp;
  }

  function explained(error: unknown): unknown {
    if (error instanceof FileRequestError) return refusalFor(error);
    log('reading the library', error);
    return error;
  }

  return {
    ports,
    async handle(request, signal) {
      try {
        // A fault is looked at again, since the file may have been put back, or another device may have restored.
        if (!library.isLoaded || library.current instanceof StorageFault) await catchUpOnce();
      } catch (error) {
        return errorResponse(explained(error));
      }
      const stateId = library.stored.contents.id;
      const response = await core.handle(request, signal);
      return { ...response, headers: { ...response.headers, [STATE_HEADER]: stateId } };
    },
    // Not shared with a catch-up that is under way, which may have read the server before the caller's reason to ask.
    catchUp: () => writer.catchUp().catch((error) => void explained(error)),
    settled: () => writer.settled(),
    async close() {
      await writer.close();
      library.close();
    },
  };
}
