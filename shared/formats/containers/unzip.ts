// ZIP archives are read with zip.js. fflate's reader checks no checksum, cuts a file to the size that the archive states
// without an error, and cannot find an archive that is appended to a picture.
import {
  type FileEntry,
  isZipFile,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import { LIMITS } from '../../errors/limits';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { tooLargeUnpacked } from './inflate';

export interface Zip {
  /** The paths of the archive's files, in stored order, without folders. */
  readonly names: readonly string[];
  /** The bytes of a name that is not in UTF-8, and that `names` has therefore read as code page 437. */
  legacyName(name: string): Uint8Array | undefined;
  /** Unpacks one file. All reads together count against the size limit. */
  read(name: string): Promise<Uint8Array | undefined>;
}

export class EncryptedZip extends Refusal {
  constructor() {
    super('unreadable', msg`The ZIP archive is protected by a password.`);
  }
}

/** zip.js takes about 8 KB of memory to list a file, which is 100 times what an empty one takes in the archive. */
const MAX_FILES = 20_000;
const STORED = 0;
const DEFLATED = 8;

/** `tolerant` accepts odd names and headers. They are harmless here, because nothing is written to disk. */
const OPTIONS = { useWebWorkers: false, checkSignature: true, strictness: 'tolerant' } as const;

/** Whether the file ends with an archive, which may be appended to another file. */
export function endsWithZip(bytes: Uint8Array): Promise<boolean> {
  return isZipFile(new Uint8ArrayReader(bytes), OPTIONS);
}

/** Lists an archive without unpacking it. `limit` is in unpacked bytes. */
export async function unzip(bytes: Uint8Array, limit: number = LIMITS.unzippedBytes): Promise<Zip> {
  const files = await listFiles(bytes).catch(refuseAsDamaged);
  let bytesLeft = limit;
  // One name that is not UTF-8 shows that the others are not either, though a short Chinese one can pass for it.
  const hasLegacyNames = [...files.values()].some((file) => !file.filenameUTF8 && /\P{ASCII}/u.test(file.filename));
  return {
    names: [...files.keys()],
    legacyName(name) {
      const file = files.get(name);
      return hasLegacyNames && file && !statesEncoding(file) ? file.rawFilename : undefined;
    },
    async read(name) {
      const file = files.get(name);
      if (!file) return undefined;
      // The stated size can be trusted, because zip.js stops at it. The packed size counts too: many files may point at
      // the same packed bytes, which take time even if they unpack to nothing.
      bytesLeft -= Math.max(file.uncompressedSize, file.compressedSize);
      if (bytesLeft < 0) throw tooLargeUnpacked(limit);
      if (file.encrypted) throw new EncryptedZip();
      if (file.compressionMethod !== STORED && file.compressionMethod !== DEFLATED) {
        throw new Refusal('unreadable', msg`The ZIP archive is not compressed with deflate. Unpack it first.`);
      }
      return file.getData(new Uint8ArrayWriter()).catch(refuseAsDamaged);
    },
  };
}

const statesEncoding = (file: FileEntry) => file.bitFlag?.languageEncodingFlag || file.extraFieldUnicodePath?.valid;

async function listFiles(bytes: Uint8Array): Promise<Map<string, FileEntry>> {
  const files = new Map<string, FileEntry>();
  let count = 0;
  for await (const entry of new ZipReader(new Uint8ArrayReader(bytes), OPTIONS).getEntriesGenerator()) {
    if (++count > MAX_FILES) {
      const limit = MAX_FILES.toLocaleString('en');
      throw new Refusal('too-large', msg`The ZIP archive has more files than the limit of ${limit}.`);
    }
    if (!entry.directory) files.set(entry.filename.replaceAll('\\', '/'), entry);
  }
  return files;
}

/** The message names no type of file, since few users know that a workbook or a CHARX is a ZIP archive. */
function refuseAsDamaged(error: unknown): never {
  throw error instanceof Refusal
    ? error
    : new Refusal('unreadable', msg`The file is damaged or cut off, and cannot be unpacked.`);
}
