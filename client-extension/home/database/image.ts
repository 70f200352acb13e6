// An *image* is an SQLite file as a list of blocks. A block never changes, so images share the blocks that they have
// in common, and a copy costs only the list.
import { HEADER, leaveWalMode } from '../../../shared/core/db/file-header';

export type Image = readonly Uint8Array[];

export const BLOCK_BYTES = 4096;
export const EMPTY_BLOCK = new Uint8Array(BLOCK_BYTES);

const headerOf = ([first = EMPTY_BLOCK]: Image) => new DataView(first.buffer, first.byteOffset, BLOCK_BYTES);

export const bytesOf = (image: Image): number => image.length * BLOCK_BYTES;

/** Without the pages that SQLite has freed. */
export function usedBytesOf(image: Image): number {
  const header = headerOf(image);
  return bytesOf(image) - header.getUint32(HEADER.freePages) * header.getUint16(HEADER.pageSize);
}

/** How many migrations have been applied. */
export const schemaVersionOf = (image: Image): number => headerOf(image).getInt32(HEADER.userVersion);

export function isSameImage(one: Image, other: Image): boolean {
  return one.length === other.length && one.every((block, index) => block === other[index]);
}

/** Takes the bytes over. */
export function imageOf(file: Uint8Array): Image {
  leaveWalMode(file);
  return Array.from({ length: Math.ceil(file.length / BLOCK_BYTES) }, (_, index) => {
    const block = file.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES);
    return block.length === BLOCK_BYTES ? block : EMPTY_BLOCK.map((_, at) => block[at] ?? 0);
  });
}
