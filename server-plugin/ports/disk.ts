import fs from 'node:fs';
import path from 'node:path';
import { streamOf } from '../../shared/core/ports/bytes';
import type { Ports, StreamedFile } from '../../shared/core/ports/ports';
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
export function diskPorts(storage: Storage): Pick<Ports, 'database' | 'files' | 'snapshots'> {
  const { snapshots } = storage;
  const uploadPath = (name: string) => path.join(storage.paths.files, name);
  return {
    database: { driver: storage.driver.name, open: () => storage.db, diagnose: (error) => storage.diagnose(error) },
    files: {
      write: (name, bytes) => writeDurably(uploadPath(name), bytes),
      open: async (name) => (fs.existsSync(uploadPath(name)) ? streamedFile(uploadPath(name)) : undefined),
      sweep: () => storage.sweepFiles(),
    },
    snapshots: {
      list: () => snapshots.list(),
      take: (reason) => snapshots.take(storage.db, reason),
      open: async (snapshot) => ({
        database: streamedFile(snapshots.databaseOf(snapshot)),
        uploads: snapshots.filesOf(snapshot),
      }),
      stage: () => new StagedFolder(storage),
    },
  };
}
