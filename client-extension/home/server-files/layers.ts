// Stores an image as layers of patches, and reads it back.
import { chunk, isEqual, sumBy } from 'lodash-es';
import { BLOCK_BYTES, type Image, isSameImage } from '../database/image';
import { applyPatch, changedBlocks, makePatch } from '../database/patch';
import { gunzip, gzip } from '../gzip';
import { DATA_FILE_BYTES, type DataFiles } from './data-files';
import { type DataFile, filesIn, type Layer, NO_TAIL, type StoredDatabase } from './manifest';

const BLOCKS_PER_FILE = DATA_FILE_BYTES / BLOCK_BYTES;
/** Every write uploads the tail again, so it becomes a layer beyond this. */
const MAX_TAIL_BYTES = 6 * 1024;
const MAX_TAIL_BLOCKS = 256;
/** Uploading this much again keeps an edit under 50 KB, and makes merges rare. */
const SMALL_LAYER_BYTES = 15 * 1024;
const MAX_LAYERS = 16;
/** Below this, a new base would save too little to be worth its upload. */
const SPARE_BLOCKS = 1024;

/** A stored database in memory. Each layer has the image that it leads to, against which the next is made. */
export interface LoadedDatabase {
  readonly layers: readonly { readonly stored: Layer; readonly image: Image }[];
  readonly tail: Uint8Array;
  readonly image: Image;
}

export const NO_DATABASE: LoadedDatabase = { layers: [], tail: NO_TAIL, image: [] };

export function storedFormOf({ layers, tail }: LoadedDatabase): StoredDatabase {
  return { layers: layers.map(({ stored }) => stored), tail };
}

export const storedBytesOf = (layers: readonly Layer[]): number => sumBy(filesIn(layers), ({ bytes }) => bytes);

const lastImageOf = (layers: LoadedDatabase['layers']) => layers.at(-1)?.image ?? [];

/** Reads only the layers that `known` does not begin with. Rejects with a `LostFile`. */
export async function loadDatabase(
  files: DataFiles,
  database: StoredDatabase,
  known: LoadedDatabase,
  options: { cache: boolean },
): Promise<LoadedDatabase> {
  const differsAt = known.layers.findIndex(({ stored }, at) => !isEqual(stored, database.layers[at]));
  const layers = known.layers.slice(0, differsAt < 0 ? undefined : differsAt);
  let image = lastImageOf(layers);
  for (const stored of database.layers.slice(layers.length)) {
    for (const file of stored.files) image = applyPatch(image, await files.read(file, options));
    layers.push({ stored, image });
  }
  const { tail } = database;
  // The manifest's checksum has covered the tail.
  return { layers, tail, image: tail.length > 0 ? applyPatch(image, (await gunzip(tail)) as Uint8Array) : image };
}

/** Uploads what leads from `onto`'s last layer to the image, as one more layer. */
export async function storeLayer(
  files: DataFiles,
  { layers }: Pick<LoadedDatabase, 'layers'>,
  image: Image,
  options: { cache: boolean },
): Promise<LoadedDatabase> {
  const from = lastImageOf(layers);
  if (isSameImage(from, image)) return { layers, tail: NO_TAIL, image };
  const changed = changedBlocks(from, image);
  const added: DataFile[] = [];
  for (const indexes of changed.length > 0 ? chunk(changed, BLOCKS_PER_FILE) : [[]]) {
    added.push(await files.add(await gzip(makePatch(from, image, indexes)), options));
  }
  return { layers: [...layers, { stored: { files: added, blocks: changed.length }, image }], tail: NO_TAIL, image };
}

/** As `storeLayer`, but a small change is left for the manifest, and a small last layer is replaced by a larger one. */
export async function storeChange(files: DataFiles, { layers }: LoadedDatabase, image: Image): Promise<LoadedDatabase> {
  const from = lastImageOf(layers);
  if (isSameImage(from, image)) return { layers, tail: NO_TAIL, image };
  const changed = changedBlocks(from, image);
  const tail = changed.length <= MAX_TAIL_BLOCKS && (await gzip(makePatch(from, image, changed)));
  if (tail && tail.length <= MAX_TAIL_BYTES) return { layers, tail, image };
  const endsSmall = storedBytesOf(layers.slice(-1).map(({ stored }) => stored)) <= SMALL_LAYER_BYTES;
  return storeLayer(files, { layers: endsSmall ? layers.slice(0, -1) : layers }, image, { cache: true });
}

/**
 * How many layers to keep when the others are merged into one, or `undefined` if no merge is due. A layer is merged only
 * once those after it outweigh it, so a large one is not uploaded again for the sake of small edits.
 */
export function layersToKeep(database: LoadedDatabase): number | undefined {
  const { layers } = storedFormOf(database);
  if (sumBy(layers, ({ blocks }) => blocks) > 2 * database.image.length + SPARE_BLOCKS) return 0;
  if (layers.length <= MAX_LAYERS) return undefined;
  const outweighed = layers.findIndex((layer, at) => storedBytesOf([layer]) <= storedBytesOf(layers.slice(at + 1)));
  return outweighed < 0 ? layers.length - 2 : outweighed;
}
