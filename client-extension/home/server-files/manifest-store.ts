import { difference, isEqual, noop, pick, rangeRight, union } from 'lodash-es';
import type { Log } from '../../../shared/errors/log';
import type { AccountFiles } from '../../host/files';
import { claimFile, dataFile, INDEX_FILE, manifestFile, markerFile } from './file-names';
import { findLeftovers, namesInUse, namesToProtect } from './leftovers';
import {
  type Contents,
  encodeIndex,
  encodeManifest,
  type Index,
  type Manifest,
  NO_CONTENTS,
  type TermProgress,
} from './manifest';
import { claimTerm, probe, readServerState, type ServerState, TermEnded } from './terms';

const EARLIER_TERMS_KEPT = 32;

export interface LibraryFiles extends AccountFiles {
  /** See `protectFromCleanUp`. */
  protect(needed: readonly string[], upcoming: readonly string[], options: { save: boolean }): void | Promise<void>;
  /** See `isProtectingFiles`. */
  isProtecting(): boolean | Promise<boolean>;
}

/** Names one manifest. */
export type CommitId = Pick<TermProgress, 'term' | 'commits'>;

const NO_MANIFEST: Manifest = { term: 0, commits: 0, files: 0, earlier: [], contents: NO_CONTENTS, garbage: [] };

/**
 * Commits manifests, as Paxos does with one acceptor. A page begins its term before it reads the manifest that it takes
 * over, and a writer looks for a later term after it has written one. So either the writer learns that its term has ended,
 * or its successor reads what it wrote. No step relies on a clock, and a request may arrive at any later time.
 */
export class ManifestStore {
  readonly #files: LibraryFiles;
  readonly #log: Log;
  #manifest = NO_MANIFEST;
  #latestTerm = 0;
  /** The index as this term has written it. */
  #index: Index | undefined;
  /** The last manifest that this page wrote. */
  #written: Uint8Array | undefined;
  #isWriter = false;
  #hasRead = false;
  #nextFile = 0;
  /** Files that this page has made or stopped using, and that no manifest of its own has listed since. */
  #unlisted: string[] = [];

  constructor(files: LibraryFiles, log: Log) {
    this.#files = files;
    this.#log = log;
  }

  get contents(): Contents {
    return this.#manifest.contents;
  }

  /** Whether this page held the latest term when it last looked. */
  get isWriter(): boolean {
    return this.#isWriter;
  }

  get commitId(): CommitId {
    return pick(this.#manifest, 'term', 'commits');
  }

  /** Whether the current manifest is that one or descends from it. */
  includes({ term, commits }: CommitId): boolean {
    const progress = [this.#manifest, ...this.#manifest.earlier];
    return term === 0 || progress.some((known) => known.term === term && known.commits >= commits);
  }

  /** Takes in what other pages have committed. Writes only if the server has lost this writer's own manifest. */
  async refresh(): Promise<void> {
    const wasWriter = this.#isWriter;
    this.#isWriter &&= await this.#isAsWritten();
    if (!this.#isWriter) {
      const state = await readServerState(this.#files);
      if (wasWriter && this.#lacksOwnManifest(state)) await this.#write(this.#manifest);
      else await this.#adopt(state);
    }
    // Later on, this page's settings may be older than another device's, and must not be saved unasked.
    await this.#protect({ save: !this.#hasRead });
    this.#hasRead = true;
  }

  /** Makes this page the writer, by committing the newest manifest again in a term of its own. Call `refresh` first. */
  async takeOver(): Promise<void> {
    const term = this.#latestTerm + 1;
    this.#unlisted.push(claimFile(term), markerFile(term));
    await claimTerm(this.#files, term);
    await this.#adopt(await readServerState(this.#files, term));
    if (this.#latestTerm > term) throw new TermEnded();
    const previous = this.#manifest;
    // Without a manifest there is no telling the library's files from leftovers, so all of them stay.
    const isLost = previous.term === 0 && previous.contents.database === null;
    if (isLost) this.#unlisted = [claimFile(term)];
    else this.#unlisted.push(...(await findLeftovers(this.#files, previous, term)));
    this.#index = undefined;
    this.#nextFile = 0;
    const earlier = isLost ? [] : [pick(previous, 'term', 'commits', 'files'), ...previous.earlier];
    await this.#write({ ...previous, term, commits: 0, earlier: earlier.slice(0, EARLIER_TERMS_KEPT) });
  }

  /** Uploads a file for the next `commit`, and returns its name. Only inside `addingFiles`, one at a time. */
  async addFile(bytes: Uint8Array): Promise<string> {
    const name = dataFile(this.#manifest.term, this.#nextFile++);
    this.#unlisted.push(name);
    await this.#files.write(name, bytes);
    return name;
  }

  /** If the work fails, its files are deleted at once: they may be what has filled the server's disk. */
  async addingFiles<Result>(work: () => Promise<Result>): Promise<Result> {
    const first = this.#nextFile;
    try {
      return await work();
    } catch (error) {
      this.#isWriter = false;
      // The last one first, so that `findLeftovers` meets no gap if this stops halfway.
      const added = rangeRight(first, this.#nextFile).map((number) => dataFile(this.#manifest.term, number));
      await this.#remove(added).catch(noop);
      throw error;
    }
  }

  /** Only for the writer. After a rejection, `includes` tells the outcome once this page has taken over again. */
  commit(contents: Contents, onSending?: (id: CommitId) => void): Promise<void> {
    const { term, commits } = this.#manifest;
    onSending?.({ term, commits: commits + 1 });
    return this.#write({ ...this.#manifest, commits: commits + 1, contents });
  }

  /** Only for the writer, since only it knows that the manifest which lists the garbage is committed. */
  async deleteGarbage(): Promise<void> {
    await this.#remove(this.#manifest.garbage);
    this.#manifest = { ...this.#manifest, garbage: [] };
  }

  async #remove(names: readonly string[]): Promise<void> {
    for (const name of names) await this.#files.remove(name);
  }

  /** The manifest is compared because the folder may have been replaced by one that has reached the same term. */
  async #isAsWritten(): Promise<boolean> {
    const { term } = this.#manifest;
    const own = [markerFile(term), INDEX_FILE];
    const { found, laterTerm } = await probe(this.#files, term, own);
    if (laterTerm || found.size < own.length) return false;
    return isEqual(await this.#files.read(manifestFile(term)), this.#written);
  }

  /** While no later term has begun, the writer's copy in memory is known to be the newest. */
  #lacksOwnManifest({ manifest, index, latestTerm }: ServerState): boolean {
    return !manifest && latestTerm === this.#manifest.term && index?.term === latestTerm;
  }

  async #adopt({ latestTerm, manifest, index, wasUsed }: ServerState): Promise<void> {
    const isLost = !manifest && (wasUsed || (await this.#files.isProtecting()));
    const salvaged = { ...NO_CONTENTS, ...pick(index, 'snapshots', 'uploads'), id: 'lost', database: null };
    this.#manifest = manifest ?? { ...NO_MANIFEST, contents: isLost ? salvaged : NO_CONTENTS };
    this.#latestTerm = latestTerm;
  }

  async #write(next: Manifest): Promise<void> {
    const { term, contents } = next;
    const known = union(next.garbage, this.#unlisted, this.#manifest.term > 0 ? namesInUse(this.#manifest) : []);
    const manifest = { ...next, files: this.#nextFile, garbage: difference(known, namesInUse(next)) };
    const index = { term, snapshots: contents.snapshots, uploads: contents.uploads };
    const encoded = await encodeManifest(manifest);
    // A failed request ends the term: it might still arrive, and would then replace a later manifest of the same name.
    this.#isWriter = false;
    this.#unlisted.push(manifestFile(term));
    await this.#files.write(manifestFile(term), encoded);
    if ((await probe(this.#files, term, [])).laterTerm) throw new TermEnded();
    if (!isEqual(index, this.#index)) await this.#files.write(INDEX_FILE, await encodeIndex(index));
    this.#isWriter = true;
    this.#index = index;
    this.#manifest = manifest;
    this.#latestTerm = term;
    this.#written = encoded;
    this.#unlisted = [];
    await this.#protect({ save: true });
  }

  async #protect(options: { save: boolean }): Promise<void> {
    if (this.#manifest.term === 0) return;
    try {
      await this.#files.protect(...namesToProtect(this.#manifest, this.#latestTerm), options);
    } catch (error) {
      this.#log("keeping the library's files from Clean-Up", error);
    }
  }
}
