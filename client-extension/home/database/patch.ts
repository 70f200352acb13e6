// A *patch* turns one image into another. It holds 32-bit numbers (the new length in blocks, how many blocks follow, and
// the index of each) and then each of those blocks XOR the old one. What did not change is zeros, which gzip drops.
import { BLOCK_BYTES, EMPTY_BLOCK, type Image } from './image';

const WORDS = BLOCK_BYTES / 4;
const HEADER_WORDS = 2;

const wordsOf = ({ buffer, byteOffset, length }: Uint8Array) => new Int32Array(buffer, byteOffset, length / 4);

function xorInto(target: Uint8Array, block: Uint8Array | undefined): void {
  if (!block) return;
  const [into, from] = [wordsOf(target), wordsOf(block)];
  for (let at = 0; at < WORDS; at++) into[at] = (into[at] as number) ^ (from[at] as number);
}

function blockIn(patch: Uint8Array, count: number, position: number): Uint8Array {
  const start = (HEADER_WORDS + count) * 4 + position * BLOCK_BYTES;
  return patch.subarray(start, start + BLOCK_BYTES);
}

/** The indexes of the blocks of `to` that it does not share with `from`. */
export function changedBlocks(from: Image, to: Image): number[] {
  return [...to.keys()].filter((index) => to[index] !== from[index]);
}

/** `indexes` may be any part of `changedBlocks`, so that a large change can be split into several patches. */
export function makePatch(from: Image, to: Image, indexes: readonly number[]): Uint8Array {
  const patch = new Uint8Array((HEADER_WORDS + indexes.length * (1 + WORDS)) * 4);
  wordsOf(patch).set([to.length, indexes.length, ...indexes]);
  for (const [position, index] of indexes.entries()) {
    const block = blockIn(patch, indexes.length, position);
    block.set(to[index] as Uint8Array);
    xorInto(block, from[index]);
  }
  return patch;
}

/** Takes the patch's bytes over: they become the new image's blocks. */
export function applyPatch(from: Image, patch: Uint8Array): Image {
  const words = wordsOf(patch);
  const [length = 0, count = 0] = words;
  const image = Array.from({ length }, (_, index) => from[index] ?? EMPTY_BLOCK);
  for (const [position, index] of words.subarray(HEADER_WORDS, HEADER_WORDS + count).entries()) {
    const block = blockIn(patch, count, position);
    xorInto(block, from[index]);
    image[index] = block;
  }
  return image;
}
