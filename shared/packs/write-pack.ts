import { Gzip, strToU8 } from 'fflate';
import { noop, sumBy } from 'lodash-es';
import { packTar } from 'modern-tar';
import { tooManyBytes } from '../errors/limit-refusals';
import { LIMITS } from '../errors/limits';
import { msg } from '../errors/message';
import { concatBytes } from '../formats/containers/concat-bytes';
import { writeRoleForge } from '../formats/programs/roleforge';
import { PACK_FORMAT, PACK_PATHS, PACK_VERSION, type PackManifest } from './manifest';
import type { WorldPack } from './pack';
import { refuseIfUnpacksTooLarge } from './size-limit';

const STEP_BYTES = 1024 * 1024;

export type PackFile = readonly [path: string, bytes: Uint8Array];

const asJson = (value: unknown) => strToU8(JSON.stringify(value));

function manifestOf({ name, books, fragments }: WorldPack): PackManifest {
  return {
    format: PACK_FORMAT,
    version: PACK_VERSION,
    name,
    books: books.map(({ uuid }) => ({ uuid })),
    fragments: fragments.map(({ passages, original, ...details }) => ({
      ...details,
      original: original && { filename: original.filename },
    })),
  };
}

export function packFiles(pack: WorldPack): PackFile[] {
  const { books, fragments } = pack;
  return [
    [PACK_PATHS.manifest, asJson(manifestOf(pack))],
    ...books.map(({ content }, at): PackFile => [PACK_PATHS.book(at), asJson(writeRoleForge(content))]),
    ...fragments.map(({ passages }, at): PackFile => [PACK_PATHS.passages(at), asJson({ passages })]),
    ...fragments.flatMap(({ original }, at): PackFile[] =>
      original ? [[PACK_PATHS.original(at), original.bytes]] : [],
    ),
  ];
}

/** Refuses an archive that an import would refuse for its size. `onProgress` gets each step's share of the work. */
export async function writeArchive(
  files: readonly PackFile[],
  onProgress: (share: number) => void = noop,
): Promise<Uint8Array> {
  refuseIfUnpacksTooLarge(sumBy(files, ([, bytes]) => bytes.length));
  // No time is stored, so the same world always gives the same bytes.
  const tar = await packTar(
    files.map(([name, body]) => ({ header: { name, size: body.length, mtime: new Date(0) }, body })),
  );
  const pieces: Uint8Array[] = [];
  const gzip = new Gzip({ mtime: 0 }, (piece) => pieces.push(piece));
  for (let at = 0; at < tar.length; at += STEP_BYTES) {
    gzip.push(tar.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= tar.length);
    if (sumBy(pieces, 'length') > LIMITS.fileBytes) throw tooManyBytes(msg`The pack`);
    onProgress(Math.min(STEP_BYTES, tar.length - at) / tar.length);
  }
  return concatBytes(pieces);
}

/** The bytes of a `.rfworld` file. */
export function writePack(pack: WorldPack, onProgress?: (share: number) => void): Promise<Uint8Array> {
  return writeArchive(packFiles(pack), onProgress);
}
