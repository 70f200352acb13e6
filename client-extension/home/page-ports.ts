// The core's storage ports in the page. Inside a step they reach its draft, and outside one the library as it is stored.
import { differenceBy, pick, sumBy, uniqBy } from 'lodash-es';
import type { Snapshot } from '../../shared/contract/subjects/backup-routes';
import { StorageFault } from '../../shared/core/db/faults';
import { streamOf } from '../../shared/core/ports/bytes';
import type { CorePorts, FileStore, SnapshotStore, Space, StreamedFile } from '../../shared/core/ports/ports';
import { uploadNamesIn } from '../../shared/core/ports/uploads';
import { LIMITS } from '../../shared/errors/limits';
import { msg } from '../../shared/errors/message';
import { Refusal } from '../../shared/errors/refusal';
import { concatBytes } from '../../shared/formats/containers/concat-bytes';
import { FileRequestError } from '../host/files';
import { bytesOf, type Image } from './database/image';
import type { OpenImage } from './database/open-image';
import { eachOf } from './gzip';
import { type LibraryDraft, snapshotOf, type TakenSnapshot } from './library/draft';
import type { LibraryWriter, WriterParts } from './library/library-writer';
import { refusalFor } from './library/retries';
import { sizeOf } from './library/size-limit';
import { StagedImage } from './library/staged-image';
import { LostFile } from './server-files/data-files';
import { loadDatabase, NO_DATABASE } from './server-files/layers';
import { type DataFile, filesIn, NO_TAIL } from './server-files/manifest';
import { loadUpload } from './server-files/uploads';

type HomeParts = Pick<WriterParts, 'library' | 'files' | 'openImage'> & { readonly writer: LibraryWriter };

/** A stream is far slower with single blocks. */
const BLOCKS_PER_CHUNK = 64;

function openNow({ writer, library }: HomeParts): OpenImage {
  if (writer.draft) return writer.draft.open;
  if (library.current instanceof StorageFault) throw library.current;
  return library.current;
}

function runningDraft({ writer }: HomeParts): LibraryDraft {
  if (!writer.draft) throw new Error('The library can be changed only inside `context.commit`.');
  return writer.draft;
}

function* chunksOfImage(image: Image): Generator<Uint8Array> {
  for (let at = 0; at < image.length; at += BLOCKS_PER_CHUNK) yield concatBytes(image.slice(at, at + BLOCKS_PER_CHUNK));
}

function fileStore(home: HomeParts): FileStore {
  return {
    write: (name, bytes) => void runningDraft(home).uploads.set(name, bytes),
    async open(name): Promise<StreamedFile | undefined> {
      const upload = home.library.stored.contents.uploads[name];
      const parts = upload && (await loadUpload(home.files, upload));
      return parts && { size: sumBy(parts, 'length'), stream: () => streamOf(eachOf(parts)) };
    },
    // Every commit drops the uploads that nothing names.
    sweep() {},
  };
}

function listSnapshots({ writer: { draft }, library }: HomeParts): Snapshot[] {
  const taken = draft?.takenSnapshots.map(({ snapshot }) => snapshot).reverse() ?? [];
  return [...taken, ...library.stored.contents.snapshots]
    .filter(({ id }) => !draft?.removedSnapshots.has(id))
    .map((snapshot) => pick(snapshot, 'id', 'reason', 'takenAt', 'bytes'));
}

async function loadSnapshot({ library, files }: HomeParts, { id }: Snapshot): Promise<Image> {
  const { contents, database = NO_DATABASE } = library.stored;
  const layers = contents.snapshots.find((snapshot) => snapshot.id === id)?.layers;
  if (!layers) throw new Refusal('not-found', msg`There is no snapshot "${id}".`);
  try {
    return (await loadDatabase(files, { layers, tail: NO_TAIL }, database, { cache: false })).image;
  } catch (error) {
    throw error instanceof LostFile
      ? new Refusal('unreadable', msg`${error.translatable} Try another snapshot.`)
      : error;
  }
}

function snapshotStore(home: HomeParts): SnapshotStore {
  /** Those taken for a backup, which is a read: they stay in memory, so that it works while nothing can be uploaded. */
  const unsaved = new WeakMap<Snapshot, TakenSnapshot>();
  return {
    list: () => listSnapshots(home),
    take(reason) {
      const taken = snapshotOf(openNow(home), reason, listSnapshots(home));
      if (home.writer.draft) home.writer.draft.takenSnapshots.push(taken);
      else unsaved.set(taken.snapshot, taken);
      return taken.snapshot;
    },
    async open(snapshot) {
      const stored = home.library.stored.contents.snapshots.find(({ id }) => id === snapshot.id);
      const image = unsaved.get(snapshot)?.image ?? (await loadSnapshot(home, snapshot));
      const database = { size: bytesOf(image), stream: () => streamOf(eachOf(chunksOfImage(image))) };
      return { database, uploads: (unsaved.get(snapshot) ?? stored)?.uploads ?? [] };
    },
    remove: ({ id }) => void runningDraft(home).removedSnapshots.add(id),
    stage: () =>
      new StagedImage({
        openImage: home.openImage,
        loadSnapshot: (snapshot) => loadSnapshot(home, snapshot),
        runningDraft: () => runningDraft(home),
      }),
  };
}

/** The database and the originals are measured unpacked, as the limit counts them. Snapshots count what only they need. */
function space(home: HomeParts): Space {
  return {
    measure() {
      const open = openNow(home);
      const { contents } = home.library.stored;
      const listed = listSnapshots(home).map(({ id }) => id);
      const layers = contents.snapshots.flatMap((snapshot) => (listed.includes(snapshot.id) ? snapshot.layers : []));
      const live = uploadNamesIn(open.db).flatMap((name) => contents.uploads[name] ?? []);
      const inUse = filesIn([...(contents.database?.layers ?? []), ...live]);
      const bytesOnlyIn = (files: readonly DataFile[]) =>
        sumBy(differenceBy(uniqBy(files, 'name'), inUse, 'name'), 'bytes');
      const needed = contents.snapshots.flatMap(({ id, uploads }) => (listed.includes(id) ? uploads : []));
      return {
        database: bytesOf(open.image()),
        files: sumBy(live, 'size'),
        snapshots: bytesOnlyIn(filesIn([...layers, ...needed.flatMap((name) => contents.uploads[name] ?? [])])),
        damaged: bytesOnlyIn(contents.damaged),
        available: Math.max(0, LIMITS.pageLibraryBytes - sizeOf(open, contents)),
      };
    },
    compact() {
      const draft = runningDraft(home);
      draft.db.exec('VACUUM');
      draft.isCompacted = true;
    },
  };
}

export function pagePorts(home: HomeParts): Pick<CorePorts, 'database' | 'files' | 'snapshots' | 'space' | 'commit'> {
  return {
    database: {
      driver: 'sqlite-wasm',
      open: () => openNow(home).db,
      diagnose: (error) => (error instanceof FileRequestError ? refusalFor(error) : undefined),
    },
    files: fileStore(home),
    snapshots: snapshotStore(home),
    space: space(home),
    commit: (step, route) => home.writer.commit(step, route),
  };
}
