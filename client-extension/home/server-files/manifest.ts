// The manifest says which data files make up the library. Replacing it is what commits a write.
import type { Snapshot } from '../../../shared/contract/subjects/backup-routes';
import { concatBytes } from '../../../shared/formats/containers/concat-bytes';
import { newerLibrary } from '../database/open-image';
import { gunzip, gzip } from '../gzip';

/** Raise it when an older release would misread the files, or lose something by writing. */
const FORMAT = 1;
const NEWLINE = 0x0a;

export interface DataFile {
  readonly name: string;
  /** As stored, gzipped. */
  readonly bytes: number;
  readonly checksum: number;
}

/** The patches that lead from one image to a later one. The first layer, the *base*, starts from nothing. */
export interface Layer {
  readonly files: readonly DataFile[];
  readonly blocks: number;
}

export interface StoredDatabase {
  readonly layers: readonly Layer[];
  /** A gzipped patch after the last layer, small enough to travel in the manifest. Empty if there is none. */
  readonly tail: Uint8Array;
}

export interface StoredUpload {
  readonly size: number;
  readonly files: readonly DataFile[];
}

export interface StoredSnapshot extends Snapshot {
  readonly layers: readonly Layer[];
  readonly uploads: readonly string[];
  /** Whether it was written whole. Other snapshots share files with the library, and so share any damage to those. */
  readonly isSeparate: boolean;
}

export interface Contents {
  /** New whenever the contents change. */
  readonly id: string;
  /** Set by the first write, and new whenever a restore replaces the library. */
  readonly origin: string | null;
  /** `null` where the manifest that named it was lost. */
  readonly database: StoredDatabase | null;
  readonly uploads: Readonly<Record<string, StoredUpload>>;
  readonly snapshots: readonly StoredSnapshot[];
  /** The files of the last library that was found damaged, kept in case it can be repaired. */
  readonly damaged: readonly DataFile[];
}

/** How far a term had come: the manifests and the data files that it had written. */
export interface TermProgress {
  readonly term: number;
  readonly commits: number;
  readonly files: number;
}

export interface Manifest extends TermProgress {
  /** The terms that this manifest descends from, newest first. A writer whose answer was lost looks itself up here. */
  readonly earlier: readonly TermProgress[];
  readonly contents: Contents;
  /** Files to delete. They are listed so that the next writer can finish, since the server lists no files. */
  readonly garbage: readonly string[];
}

/** What the recovery screen can still offer when the manifest is lost. */
export type Index = Pick<Manifest, 'term'> & Pick<Contents, 'snapshots' | 'uploads'>;

export const NO_TAIL = new Uint8Array();

export const NO_CONTENTS: Contents = {
  id: 'empty',
  origin: null,
  database: { layers: [], tail: NO_TAIL },
  uploads: {},
  snapshots: [],
  damaged: [],
};

export const filesIn = (parts: readonly { files: readonly DataFile[] }[]): DataFile[] =>
  parts.flatMap(({ files }) => files);

export const namesOf = (files: readonly DataFile[]): string[] => files.map(({ name }) => name);

export function dataFilesOf({ database, snapshots, uploads, damaged }: Contents): DataFile[] {
  const layers = [database?.layers ?? [], ...snapshots.map((snapshot) => snapshot.layers)].flat();
  return [...filesIn([...layers, ...Object.values(uploads)]), ...damaged];
}

/** Both files are gzip around one line of JSON and then the tail. */
function encode(fields: object, tail: Uint8Array): Promise<Uint8Array> {
  const json = JSON.stringify({ format: FORMAT, ...fields }, (_, value) => (value === tail ? undefined : value));
  return gzip(concatBytes([new TextEncoder().encode(`${json}\n`), tail]));
}

async function decode<Fields>(file: Uint8Array): Promise<{ fields: Fields; tail: Uint8Array } | undefined> {
  const bytes = await gunzip(file);
  const end = bytes?.indexOf(NEWLINE) ?? -1;
  const line = new TextDecoder().decode(bytes?.subarray(0, end));
  if (!bytes || !line.startsWith('{"format":')) return undefined;
  const { format, ...fields } = JSON.parse(line);
  if (format > FORMAT) throw newerLibrary();
  return { fields, tail: bytes.subarray(end + 1) };
}

export const encodeManifest = (manifest: Manifest) => encode(manifest, manifest.contents.database?.tail ?? NO_TAIL);

/** `undefined` if the file is damaged. */
export async function decodeManifest(file: Uint8Array): Promise<Manifest | undefined> {
  const decoded = await decode<Manifest>(file);
  if (!decoded?.fields.contents) return undefined;
  const { contents } = decoded.fields;
  const database = contents.database && { ...contents.database, tail: decoded.tail };
  return { ...decoded.fields, contents: { ...contents, database } };
}

export const encodeIndex = (index: Index) => encode(index, NO_TAIL);

/** `undefined` if the file is damaged. */
export async function decodeIndex(file: Uint8Array): Promise<Index | undefined> {
  const fields = (await decode<Index>(file))?.fields;
  return fields?.snapshots && fields;
}
