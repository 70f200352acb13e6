import { pick } from 'lodash-es';
import { uploadNamesIn } from '../../../shared/core/ports/uploads';
import { randomId } from '../../../shared/text/random-id';
import type { DataFiles } from '../server-files/data-files';
import { type LoadedDatabase, NO_DATABASE, storeChange, storedFormOf, storeLayer } from '../server-files/layers';
import { type Contents, filesIn, type StoredSnapshot } from '../server-files/manifest';
import { storeUpload } from '../server-files/uploads';
import type { LibraryDraft } from './draft';
import { keptSnapshots } from './snapshot-schedule';

/** The library as the server has it. `database` is `undefined` if that cannot be read. */
export interface StoredLibrary {
  readonly contents: Contents;
  readonly database: LoadedDatabase | undefined;
}

/** Uploads the draft's files, and returns the library that a manifest can then commit. */
export async function storeDraft(files: DataFiles, before: StoredLibrary, draft: LibraryDraft): Promise<StoredLibrary> {
  const image = draft.open.image();
  const uploads = { ...before.contents.uploads };
  for (const name of uploadNamesIn(draft.db)) {
    const bytes = draft.uploads.get(name);
    if (bytes) uploads[name] = await storeUpload(files, bytes);
  }

  // A new base is `next`. The snapshot that a restore takes afterwards shares that, and every other the `previous` one.
  let previous = before.database ?? NO_DATABASE;
  let next = draft.isReplaced || draft.isCompacted ? NO_DATABASE : undefined;
  let snapshots = before.contents.snapshots.filter(({ id }) => !draft.removedSnapshots.has(id));
  for (const taken of draft.takenSnapshots) {
    const { isSeparate } = taken;
    const store = (onto: LoadedDatabase) => storeLayer(files, onto, taken.image, { cache: !isSeparate });
    let stored: LoadedDatabase;
    if (isSeparate) stored = await store(NO_DATABASE);
    else if (next && taken.snapshot.reason === 'automatic') stored = next = await store(next);
    else stored = previous = await store(previous);
    const { layers } = storedFormOf(stored);
    const snapshot: StoredSnapshot = { ...taken.snapshot, layers, uploads: taken.uploads, isSeparate };
    snapshots = keptSnapshots([snapshot, ...snapshots]);
  }
  const database = await storeChange(files, next ?? previous, image);

  const neededUploads = [...uploadNamesIn(draft.db), ...snapshots.flatMap((snapshot) => snapshot.uploads)];
  const contents: Contents = {
    id: randomId(),
    origin: draft.isReplaced ? randomId() : (before.contents.origin ?? randomId()),
    database: storedFormOf(database),
    uploads: pick(uploads, neededUploads),
    snapshots,
    damaged: damagedFilesAfter(before, draft),
  };
  return { contents, database };
}

function damagedFilesAfter({ contents, database }: StoredLibrary, draft: LibraryDraft): Contents['damaged'] {
  if (!database && draft.isReplaced) {
    return filesIn([...(contents.database?.layers ?? []), ...Object.values(contents.uploads)]);
  }
  return contents.damaged;
}
