// Finding the latest term, and winning the next one, with nothing but files that can be replaced and looked for.
import { range } from 'lodash-es';
import { randomId } from '../../../shared/text/random-id';
import type { AccountFiles } from '../../host/files';
import { claimFile, INDEX_FILE, manifestFile, markerFile, termsToProbe } from './file-names';
import { decodeIndex, decodeManifest, type Index, type Manifest } from './manifest';

/** Another page has begun a later term, or asked for the same one. Nothing is wrong: catch up and try again. */
export class TermEnded extends Error {}

export interface ServerState {
  /** The latest term that has begun, or 0. It may have written no manifest. */
  readonly latestTerm: number;
  /** The newest, or `undefined` if there is none or it is damaged. */
  readonly manifest: Manifest | undefined;
  readonly index: Index | undefined;
  /** Whether a file shows that a manifest was once committed. */
  readonly wasUsed: boolean;
}

/** Looks at one moment for the named files and for a term after `term`. */
export async function probe(files: AccountFiles, term: number, names: readonly string[]) {
  const laterTerms = termsToProbe(term);
  const found = new Set(await files.existing([...laterTerms.map(markerFile), ...names]));
  return { found, laterTerm: laterTerms.findLast((later) => found.has(markerFile(later))) };
}

/** Writes nothing. `fromTerm` is a term that is known to have begun. */
export async function readServerState(files: AccountFiles, fromTerm = 0): Promise<ServerState> {
  const indexFile = await files.read(INDEX_FILE);
  const index = indexFile && (await decodeIndex(indexFile));
  let latestTerm = Math.max(fromTerm, index?.term ?? 0);
  let vanished: string | undefined;
  for (;;) {
    // A manifest from before the index's term is out of date, and must not stand in for a lost one.
    const manifests = range(index?.term ?? 1, latestTerm + 1, 1).map(manifestFile);
    const { found, laterTerm } = await probe(files, latestTerm, manifests);
    if (laterTerm) {
      latestTerm = laterTerm;
      continue;
    }
    const newest = manifests.findLast((name) => found.has(name));
    const file = newest === undefined ? undefined : await files.read(newest);
    // It was deleted since it was found, so there is a newer one.
    if (newest && !file && newest !== vanished) {
      vanished = newest;
      continue;
    }
    const manifest = file && (await decodeManifest(file));
    return { latestTerm, manifest, index, wasUsed: Boolean(indexFile ?? newest) };
  }
}

/**
 * Begins the term, or throws `TermEnded`. At most one page succeeds, whatever the timing: this is Lamport's splitter.
 * Of those that find no marker, all wrote their claim before any read it back, and so they all read the same.
 */
export async function claimTerm(files: AccountFiles, term: number): Promise<void> {
  const claim = new TextEncoder().encode(randomId());
  await files.write(claimFile(term), claim);
  const { found, laterTerm } = await probe(files, term, [markerFile(term)]);
  if (laterTerm || found.has(markerFile(term))) throw new TermEnded();
  await files.write(markerFile(term), claim);
  if (`${await files.read(claimFile(term))}` !== `${claim}`) throw new TermEnded();
}
