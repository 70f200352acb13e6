import type { SpaceUsage } from '../../contract/subjects/space-routes';
import { EARLIER_NATIVE_VERSIONS } from '../books/native-history';
import { ROW_BYTES } from '../books/size-limits';
import type { Database } from '../db/database';
import { measurePages } from '../db/pages';
import type { CoreContext } from '../ports/context';

const TRASHED_FRAGMENTS = 'FROM Fragments WHERE trashed OR worldId IN (SELECT id FROM Worlds WHERE trashed)';

const bytesOf = (db: Database, column: string, rows: string) =>
  db.number(`SELECT sum(octet_length(${column}) + ${ROW_BYTES}) FROM ${rows}`);

function trashedTextBytes(db: Database): number {
  return (
    bytesOf(db, 'remains', 'Trash') +
    bytesOf(db, 'fields', 'LoreEntries WHERE lorebookUuid IN (SELECT uuid FROM Lorebooks WHERE trashed)') +
    bytesOf(db, 'text', `FragmentChunks WHERE fragmentId IN (SELECT id ${TRASHED_FRAGMENTS})`)
  );
}

/** The parts of the database are estimated from the text that they hold. What is left over counts as the library. */
export function measureUsage({ db, ports }: CoreContext): SpaceUsage {
  const { database, files, snapshots, damaged, available } = ports.space.measure();
  const pages = measurePages(db);
  const history = bytesOf(db, 'fields', 'EntryHistory') + bytesOf(db, 'entry', EARLIER_NATIVE_VERSIONS);
  const undo = db.number('SELECT sum(bytes) FROM Steps');
  const trashText = trashedTextBytes(db);
  const trashFiles = Math.min(files, db.number(`SELECT sum(original ->> 'size') ${TRASHED_FRAGMENTS}`));
  return {
    total: database + files + snapshots + damaged,
    available,
    parts: {
      library: Math.max(0, pages.bytes - pages.unusedBytes - history - undo - trashText),
      originals: files - trashFiles,
      history,
      undo,
      trash: trashText + trashFiles,
      snapshots,
      damaged,
      unused: pages.unusedBytes + Math.max(0, database - pages.bytes),
    },
  };
}
