import { sumBy } from 'lodash-es';
import type { Snapshot } from '../../../shared/contract/subjects/backup-routes';
import { Database } from '../../../shared/core/db/database';
import { checkOpened } from '../../../shared/core/db/integrity';
import { migrate } from '../../../shared/core/db/migrate';
import { measurePages } from '../../../shared/core/db/pages';
import { readBytes } from '../../../shared/core/ports/bytes';
import type { CorePorts, StagedLibrary } from '../../../shared/core/ports/ports';
import { uploadNamesIn } from '../../../shared/core/ports/uploads';
import type { MemorySqlite } from './memory-sqlite';

const blobOf = (bytes: Uint8Array) => new Blob([bytes as BlobPart]);

/** The ports that keep a library, in memory. */
export function memoryStorage(sqlite: MemorySqlite): Pick<CorePorts, 'database' | 'files' | 'snapshots' | 'space'> {
  function open(file?: Uint8Array) {
    const connection = sqlite.connect(file);
    const db = new Database(connection, console.error);
    checkOpened(db);
    db.exec('PRAGMA foreign_keys = ON');
    migrate(db, { newUuid: () => crypto.randomUUID() });
    return { db, serialize: connection.serialize };
  }

  let current = open();
  let taken = 0;
  const files = new Map<string, Blob>();
  const snapshots: { snapshot: Snapshot; database: Uint8Array; uploads: string[] }[] = [];
  const contentOf = ({ id }: Snapshot) =>
    snapshots.find(({ snapshot }) => snapshot.id === id) as (typeof snapshots)[number];

  function take(reason: Snapshot['reason']): Snapshot {
    const database = current.serialize();
    const snapshot = { id: `${taken++}`, reason, takenAt: new Date().toISOString(), bytes: database.length };
    snapshots.push({ snapshot, database, uploads: uploadNamesIn(current.db) });
    return snapshot;
  }

  function sweep(): void {
    const needed = new Set([...uploadNamesIn(current.db), ...snapshots.flatMap(({ uploads }) => uploads)]);
    for (const name of files.keys()) if (!needed.has(name)) files.delete(name);
  }

  function stage(): StagedLibrary {
    let database: Uint8Array | undefined;
    const uploads = new Map<string, Blob>();
    return {
      async copySnapshot(snapshot) {
        database = contentOf(snapshot).database;
      },
      async addDatabase(file) {
        database = await readBytes(file.stream());
      },
      addUpload: async (name, file) => void uploads.set(name, blobOf(await readBytes(file.stream()))),
      withDatabase(use) {
        const { db, serialize } = open(database);
        try {
          return use(db);
        } finally {
          database = serialize();
          db.close();
        }
      },
      install() {
        for (const [name, blob] of uploads) files.set(name, blob);
        current.db.close();
        current = open(database);
      },
      discard: () => uploads.clear(),
    };
  }

  return {
    database: { driver: sqlite.name, open: () => current.db, diagnose: () => undefined },
    files: { write: (name, bytes) => files.set(name, blobOf(bytes)), open: async (name) => files.get(name), sweep },
    snapshots: {
      list: () => snapshots.map(({ snapshot }) => snapshot).reverse(),
      take,
      open: async (snapshot) => ({ ...contentOf(snapshot), database: blobOf(contentOf(snapshot).database) }),
      remove: (snapshot) => void snapshots.splice(snapshots.indexOf(contentOf(snapshot)), 1),
      stage,
    },
    space: {
      measure: () => ({
        database: measurePages(current.db).bytes,
        files: sumBy([...files.values()], 'size'),
        snapshots: sumBy(snapshots, 'snapshot.bytes'),
        damaged: 0,
        available: null,
      }),
      compact: () => current.db.exec('VACUUM'),
    },
  };
}
