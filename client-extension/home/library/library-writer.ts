import { noop } from 'lodash-es';
import pLimit from 'p-limit';
import { unreachable } from '../../../shared/contract/no-answer';
import type { Route } from '../../../shared/contract/route';
import { StorageFault } from '../../../shared/core/db/faults';
import { LIMITS } from '../../../shared/errors/limits';
import type { Log } from '../../../shared/errors/log';
import { msg, type Translatable } from '../../../shared/errors/message';
import { randomId } from '../../../shared/text/random-id';
import type { Backoff } from '../../host/backoff';
import { FileRequestError } from '../../host/files';
import { schemaVersionOf } from '../database/image';
import type { ImageOpener } from '../database/open-image';
import type { DataFiles } from '../server-files/data-files';
import { layersToKeep, storedFormOf, storeLayer } from '../server-files/layers';
import type { CommitId, ManifestStore } from '../server-files/manifest-store';
import { TermEnded } from '../server-files/terms';
import { LibraryDraft, newSnapshot, snapshotOf } from './draft';
import type { LoadedLibrary } from './loaded-library';
import { type SaveState, untilStored } from './retries';
import { libraryTooLarge, sizeOf } from './size-limit';
import { dueSnapshot } from './snapshot-schedule';
import { storeDraft } from './store-draft';

export interface WriterParts {
  readonly library: LoadedLibrary;
  readonly manifests: ManifestStore;
  readonly files: DataFiles;
  readonly openImage: ImageOpener;
  readonly backoff: Backoff;
  readonly onState: (state: SaveState) => void;
  readonly log: Log;
}

/** A snapshot or a merge that failed, as on a full disk, would otherwise be uploaded again after every edit. */
const PAUSE_AFTER_FAILED_UPLOAD_MS = 10 * 60_000;

/** One run of a step. */
interface Run<Result> {
  readonly draft: LibraryDraft;
  readonly result: Result;
  /** The id of the contents that it ran on. */
  readonly basedOn: string;
  /** The manifest that was sent for it, until it is known whether that counts. */
  sentAs?: CommitId | undefined;
}

/** Does everything that talks to the server about the library's state, one job at a time. */
export class LibraryWriter {
  /** The draft of the step that is running. A step is synchronous, so no other request sees it. */
  draft: LibraryDraft | undefined;
  readonly #parts: WriterParts;
  readonly #queue = pLimit(1);
  readonly #closed = new AbortController();
  #state: SaveState = { kind: 'saved' };
  #tidyUploadsPausedUntil = 0;

  constructor(parts: WriterParts) {
    this.#parts = parts;
  }

  /** A write that is being retried catches up by itself, and nothing should wait behind it. */
  async catchUp(): Promise<void> {
    const { library } = this.#parts;
    if (this.#closed.signal.aborted || (this.#state.kind === 'retrying' && library.isLoaded)) return;
    await this.#queue(() => library.update('refresh'));
    const repair = () => {
      if (this.draft) this.draft.isCompacted = library.needsRepair;
    };
    if (library.needsRepair) this.commit(repair).catch((error) => this.#logUnexpected('repairing the library', error));
  }

  /** See `Ports.commit`. */
  commit<Result>(step: () => Result, route?: Route): Promise<Result> {
    return this.#queue(async () => {
      const pending: { run?: Run<Result> | undefined } = {};
      const onRetry = (message: Translatable) => this.#setState({ kind: 'retrying', message });
      const options = { backoff: this.#parts.backoff, signal: this.#closed.signal, onRetry };
      try {
        const { draft, result } = await untilStored(() => this.#attempt(pending, step, route), options);
        for (const send of draft.events) send();
        return result;
      } finally {
        pending.run?.draft.discard();
        this.#setState({ kind: 'saved' });
      }
    });
  }

  /** Resolves once no job is left. */
  async settled(): Promise<void> {
    while (await this.#queue(() => this.#queue.pendingCount > 0));
  }

  /** Ends retries, and waits for the requests that are under way. */
  async close(): Promise<void> {
    this.#closed.abort(unreachable(msg`The library has been closed.`));
    await this.#queue(noop);
  }

  async #attempt<Result>(pending: { run?: Run<Result> | undefined }, step: () => Result, route?: Route) {
    const { library, manifests } = this.#parts;
    await library.update('refresh');
    // Taking over settles an earlier attempt, and anything that a stopped page left half committed. Without a
    // library there is neither, and a step that changes nothing should create no file.
    const exists = manifests.commitId.term > 0 && library.stored.database !== undefined;
    if (exists || pending.run?.sentAs) await this.#becomeWriter();
    if (pending.run?.sentAs && manifests.includes(pending.run.sentAs)) return pending.run;

    for (;;) {
      if (pending.run?.basedOn !== library.stored.contents.id) {
        pending.run?.draft.discard();
        pending.run = undefined;
        pending.run = this.#run(step, route);
      }
      const { run } = pending;
      run.sentAs = undefined;
      if (!run.draft.hasChanges) return run;
      if (manifests.isWriter) {
        if (this.#state.kind === 'saved') this.#setState({ kind: 'saving' });
        await this.#store(run);
        pending.run = undefined;
        void this.#queue(() => this.#tidy().catch((error) => this.#logUnexpected('tidying the library', error)));
        return run;
      }
      await this.#becomeWriter();
    }
  }

  async #becomeWriter(): Promise<void> {
    const { library, manifests } = this.#parts;
    const refuseIfNewer = () => {
      if (library.current instanceof StorageFault && library.current.code === 'database-newer') throw library.current;
    };
    refuseIfNewer();
    if (!manifests.isWriter) await library.update('takeOver');
    refuseIfNewer();
    if (!manifests.isWriter) throw new TermEnded();
  }

  #run<Result>(step: () => Result, route?: Route): Run<Result> {
    const { library, openImage } = this.#parts;
    const draft = new LibraryDraft(library.current, openImage);
    this.draft = draft;
    try {
      const result = step();
      if (draft.hasChanges && route?.method !== 'DELETE') this.#checkSize(draft);
      if (draft.hasChanges) this.#snapshotIfMigrated(draft);
      return { draft, result, basedOn: library.stored.contents.id };
    } catch (error) {
      draft.discard();
      throw error;
    } finally {
      this.draft = undefined;
    }
  }

  /** An older library is migrated in memory when it is read, and on the server with the first write. */
  #snapshotIfMigrated(draft: LibraryDraft): void {
    const { contents, database } = this.#parts.library.stored;
    if (!database?.image.length || schemaVersionOf(database.image) === schemaVersionOf(draft.open.image())) return;
    const snapshot = newSnapshot('before-migration', database.image, contents.snapshots);
    const uploads = Object.keys(contents.uploads);
    draft.takenSnapshots.unshift({ snapshot, image: database.image, uploads, isSeparate: false });
  }

  #checkSize(draft: LibraryDraft): void {
    const { current, stored } = this.#parts.library;
    const size = sizeOf(draft.open, stored.contents, draft.uploads);
    if (size <= LIMITS.pageLibraryBytes) return;
    if (current instanceof StorageFault || size > sizeOf(current, stored.contents)) throw libraryTooLarge();
  }

  async #store(run: Run<unknown>): Promise<void> {
    const { library, manifests, files } = this.#parts;
    run.draft.isCompacted ||= library.needsRepair;
    const stored = await manifests.addingFiles(() => storeDraft(files, library.stored, run.draft));
    await manifests.commit(stored.contents, (id) => {
      run.sentAs = id;
    });
    library.adopt(stored, run.draft.open);
  }

  /** Follows a write, once that is answered. What fails here is done after a later one. */
  async #tidy(): Promise<void> {
    const { manifests } = this.#parts;
    const mayWrite = () => manifests.isWriter && !this.#closed.signal.aborted;
    try {
      for (const upload of [() => this.#takeDueSnapshot(), () => this.#mergeLayers()]) {
        if (mayWrite() && Date.now() >= this.#tidyUploadsPausedUntil) await upload();
      }
    } catch (error) {
      if (error instanceof FileRequestError) this.#tidyUploadsPausedUntil = Date.now() + PAUSE_AFTER_FAILED_UPLOAD_MS;
      throw error;
    }
    if (mayWrite()) await manifests.deleteGarbage();
  }

  async #takeDueSnapshot(): Promise<void> {
    const { contents } = this.#parts.library.stored;
    const due = dueSnapshot(contents);
    if (!due) return;
    const run = this.#run(noop);
    const taken = snapshotOf(run.draft.open, 'automatic', contents.snapshots);
    run.draft.takenSnapshots.push({ ...taken, isSeparate: due === 'separate' });
    await this.#store(run).catch((error) => {
      run.draft.discard();
      throw error;
    });
  }

  async #mergeLayers(): Promise<void> {
    const { library, manifests, files } = this.#parts;
    const { current, stored } = library;
    const keep = stored.database && layersToKeep(stored.database);
    if (!stored.database || keep === undefined || current instanceof StorageFault) return;
    const onto = { layers: stored.database.layers.slice(0, keep) };
    const { image } = stored.database;
    const database = await manifests.addingFiles(() => storeLayer(files, onto, image, { cache: true }));
    const contents = { ...stored.contents, id: randomId(), database: storedFormOf(database) };
    await manifests.commit(contents);
    library.adopt({ contents, database }, current);
  }

  #setState(state: SaveState): void {
    if (state.kind === 'saved' && this.#state.kind === 'saved') return;
    this.#state = state;
    this.#parts.onState(state);
  }

  #logUnexpected(doing: string, error: unknown): void {
    const isExpected = error instanceof FileRequestError || error instanceof TermEnded || this.#closed.signal.aborted;
    if (!isExpected) this.#parts.log(doing, error);
  }
}
