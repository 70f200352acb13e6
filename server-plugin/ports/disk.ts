import fs from 'node:fs';
import path from 'node:path';
import { streamOf } from '../../shared/core/ports/bytes';
import type { CorePorts, StreamedFile } from '../../shared/core/ports/ports';
import { availableBytes, bytesIn, requireRoom } from '../storage/disk-room';
import { writeDurably } from '../storage/durable-file';
import { StagedFolder } from '../storage/staged-folder';
import type { Storage } from '../storage/storage';

/** A generator, so that the file is opened only when it is first read. */
async function* readLazily(file: string): AsyncGenerator<Uint8Array> {
  yield* fs.createReadStream(file);
}

function streamedFile(file: string): StreamedFile {
  return { size: fs.statSync(file).size, stream: () => streamOf(readLazily(file)) };
}

/** The ports that keep a library in an account's `roleforge/` folder. */
export function diskPorts(storage: Storage): Pick<CorePorts, 'database' | 'files' | 'snapshots' | 'space'> {
  const { snapshots, paths } = storage;
  const uploadPath = (name: string) => path.join(paths.files, name);
  return {
    database: {
      driver: storage.driver.name,
      open: () => storage.db,
      diagnose: (error) => storage.diagnose(error),
      diskFault: () => storage.diskFault,
    },
    files: {
      write(name, bytes) {
        requireRoom(paths.folder, bytes.length);
        writeDurably(uploadPath(name), bytes);
      },
      open: async (name) => (fs.existsSync(uploadPath(name)) ? streamedFile(uploadPath(name)) : undefined),
      sweep: () => storage.sweepFiles(),
    },
    snapshots: {
      list: () => snapshots.list(),
      take: (reason) => storage.takeSnapshot(reason),
      open: async (snapshot) => ({
        database: streamedFile(snapshots.databaseOf(snapshot)),
        uploads: snapshots.filesOf(snapshot),
      }),
      openUnsaved: () => storage.copyInMemory(),
      remove(snapshot) {
        snapshots.remove(snapshot);
        // That may have made the room which the database lacked.
        storage.tryDisk();
      },
      stage: () => new StagedFolder(storage),
    },
    space: {
      measure: () => ({
        database: bytesIn(paths.database) + bytesIn(`${paths.database}-wal`),
        files: bytesIn(paths.files),
        snapshots: bytesIn(paths.snapshots),
        damaged: bytesIn(paths.damaged),
        available: availableBytes(paths.folder),
      }),
      compact: () => storage.compact(),
    },
  };
}
