import { LIMITS } from '../../errors/limits';
import { Refusal } from '../../errors/refusal';
import { crc32 } from '../../text/crc32';
import { startsWithBytes } from '../../text/starts-with-bytes';
import { inflate, tooLargeUnpacked } from './inflate';

export interface Zip {
  /** The paths of its files, in stored order, without folders. */
  readonly names: readonly string[];
  /** Unpacks one file. All reads together count against the limit. */
  read(name: string): Uint8Array | undefined;
}

interface Member {
  readonly encrypted: boolean;
  readonly method: number;
  readonly checksum: number;
  readonly packedSize: number;
  readonly size: number;
  readonly headerAt: number;
}

const END_RECORD = 0x06054b50;
const DIRECTORY_RECORD = 0x02014b50;
const END_RECORD_BYTES = 22;
const STORED = 0;
const DEFLATED = 8;

export class EncryptedZip extends Refusal {
  constructor() {
    super('unreadable', 'The ZIP archive is protected by a password.');
  }
}

const damaged = () => new Refusal('unreadable', 'The ZIP archive is damaged or cut off.');

export function isZip(bytes: Uint8Array): boolean {
  return startsWithBytes(bytes, [0x50, 0x4b, 3, 4]) || startsWithBytes(bytes, [0x50, 0x4b, 5, 6]);
}

/** Whether an archive ends the file, as it does when one is appended to a picture. */
export function endsWithZip(bytes: Uint8Array): boolean {
  return findEndRecord(viewOf(bytes)) !== undefined;
}

/**
 * Opens an archive without unpacking it. fflate's own reader trusts the sizes that an archive states and checks no
 * checksum, so a false size would cost it unbounded time and a damaged file would pass.
 */
export function unzip(bytes: Uint8Array, limit: number = LIMITS.unzippedBytes): Zip {
  const members = withinBounds(() => readDirectory(bytes));
  let room = limit;
  return {
    names: [...members.keys()],
    read(name) {
      const member = members.get(name);
      if (!member) return undefined;
      // Many files may point at the same packed bytes, which cost time even where they unpack to nothing.
      room -= Math.max(member.size, member.packedSize);
      if (room < 0) throw tooLargeUnpacked(limit);
      return withinBounds(() => unpack(bytes, member));
    },
  };
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

function withinBounds<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof RangeError ? damaged() : error;
  }
}

function findEndRecord(view: DataView): number | undefined {
  const last = view.byteLength - END_RECORD_BYTES;
  for (let at = last; at >= Math.max(0, last - 0xffff); at--) {
    if (view.getUint32(at, true) === END_RECORD) return at;
  }
  return undefined;
}

function readDirectory(bytes: Uint8Array): Map<string, Member> {
  const view = viewOf(bytes);
  const short = (at: number) => view.getUint16(at, true);
  const long = (at: number) => view.getUint32(at, true);
  const end = findEndRecord(view);
  if (end === undefined) throw damaged();
  const statedStart = long(end + 16);
  // An archive that was appended to another file still counts its offsets from its own start.
  const shift = isZip(bytes) ? 0 : end - long(end + 12) - statedStart;
  const decoder = new TextDecoder();
  const members = new Map<string, Member>();
  let at = statedStart + shift;
  for (let left = short(end + 10); left > 0; left--) {
    if (long(at) !== DIRECTORY_RECORD) throw damaged();
    const nameEnd = at + 46 + short(at + 28);
    const name = decoder.decode(bytes.subarray(at + 46, nameEnd)).replaceAll('\\', '/');
    const [size = 0, packedSize = 0, offset = 0] = widen(
      [long(at + 24), long(at + 20), long(at + 42)],
      bytes.subarray(nameEnd, nameEnd + short(at + 30)),
    );
    const encrypted = (short(at + 8) & 1) === 1;
    const member = { encrypted, method: short(at + 10), checksum: long(at + 16), packedSize, size };
    if (!name.endsWith('/')) members.set(name, { ...member, headerAt: offset + shift });
    at = nameEnd + short(at + 30) + short(at + 32);
  }
  return members;
}

/** Writers that stream put even small sizes in the ZIP64 extra field, and fill the usual place with ones. */
function widen(numbers: readonly number[], extraFields: Uint8Array): number[] {
  const view = viewOf(extraFields);
  let at = 0;
  while (at + 4 <= view.byteLength && view.getUint16(at, true) !== 1) at += 4 + view.getUint16(at + 2, true);
  let widened = 0;
  return numbers.map((number) =>
    number === 0xffffffff ? Number(view.getBigUint64(at + 4 + 8 * widened++, true)) : number,
  );
}

function unpack(bytes: Uint8Array, member: Member): Uint8Array {
  if (member.encrypted) throw new EncryptedZip();
  if (member.method !== STORED && member.method !== DEFLATED) {
    throw new Refusal('unreadable', 'The ZIP archive is not compressed with deflate. Unpack it first.');
  }
  const view = viewOf(bytes);
  const { headerAt } = member;
  const start = headerAt + 30 + view.getUint16(headerAt + 26, true) + view.getUint16(headerAt + 28, true);
  const packed = bytes.subarray(start, start + member.packedSize);
  const file = member.method === STORED ? packed : inflateToStatedSize(packed, member.size);
  if (file.length !== member.size || crc32(file) !== member.checksum) throw damaged();
  return file;
}

function inflateToStatedSize(packed: Uint8Array, size: number): Uint8Array {
  try {
    return inflate(packed, 'raw', size);
  } catch {
    throw damaged();
  }
}
