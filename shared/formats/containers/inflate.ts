import { Decompress, Inflate } from 'fflate';
import { tooManyBytes } from '../../errors/limit-refusals';
import { LIMITS } from '../../errors/limits';
import { Refusal } from '../../errors/refusal';

/** Deflate grows about a thousandfold at most, so one step overshoots a limit by no more than 16 MB. */
const STEP_BYTES = 16_384;
/** A sound stream gives something every 64 KB. fflate copies all that it could not use again at each step. */
const MOST_BARREN_STEPS = 16;

const damaged = () => new Refusal('unreadable', 'The compressed data in the file is damaged or cut off.');

export function tooLargeUnpacked(limit: number): Refusal {
  return tooManyBytes('Once unpacked, the file', limit);
}

/** Unpacks in small steps and stops at the limit. `raw` is bare deflate, as in a ZIP; `wrapped` is zlib or gzip. */
export function inflate(packed: Uint8Array, kind: 'raw' | 'wrapped', limit: number = LIMITS.unzippedBytes): Uint8Array {
  const pieces: Uint8Array[] = [];
  let size = 0;
  let barrenSteps = 0;
  const stream = new (kind === 'raw' ? Inflate : Decompress)((piece) => {
    if (piece.length === 0) return;
    barrenSteps = 0;
    size += piece.length;
    pieces.push(piece);
  });
  try {
    for (let at = 0; at < packed.length && size <= limit; at += STEP_BYTES) {
      if (++barrenSteps > MOST_BARREN_STEPS) throw damaged();
      stream.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
    }
  } catch {
    throw damaged();
  }
  if (size > limit) throw tooLargeUnpacked(limit);
  const whole = new Uint8Array(size);
  let filled = 0;
  for (const piece of pieces) {
    whole.set(piece, filled);
    filled += piece.length;
  }
  return whole;
}
