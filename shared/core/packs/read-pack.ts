import { noop } from 'lodash-es';
import * as z from 'zod/mini';
import { parse } from '../../contract/parse';
import { tooManyBytes } from '../../errors/limit-refusals';
import { LIMITS } from '../../errors/limits';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { sniffType } from '../../formats/containers/sniff';
import { parseJson } from '../../formats/json/parse-json';
import { parseBook } from '../../formats/read-book';
import { tidyText } from '../../fragments/tidy-text';
import {
  manifestHeader,
  manifestSchema,
  PACK_LIMITS,
  PACK_PATHS,
  PACK_VERSION,
  type PackManifest,
  passagesSchema,
} from '../../packs/manifest';
import type { PackedBook, PackedFragment, WorldPack } from '../../packs/pack';
import { refuseIfUnpacksTooLarge } from '../../packs/size-limit';
import { decodeText } from '../../text/decode-text';
import { DATABASE_PATH } from '../backup/backup-file';
import { type ArchiveProblem, readArchive } from '../backup/read-archive';
import { asStream, readBytes } from '../ports/bytes';
import type { CoreContext } from '../ports/context';
import {
  backupInsteadOfPack,
  damagedPack,
  newerPack,
  notAPack,
  refuseIfTooMany,
  zipInsteadOfPack,
} from './pack-refusals';

type Files = ReadonlyMap<string, Uint8Array>;

/** Twice what the fullest pack holds, since macOS adds a file to each when an author packs one again by hand. */
const MAX_FILES = 2 * (PACK_LIMITS.books + 2 * PACK_LIMITS.fragments) + 20;

function refusalOf(problem: ArchiveProblem, hasManifest: boolean): Refusal {
  if (problem === 'cut-off') return damagedPack(msg`it is empty or cut off. Download it again.`);
  if (problem === 'damaged' || hasManifest) return damagedPack(msg`it does not match its checksum. Download it again.`);
  return notAPack();
}

/** A file is refused for its size as soon as its header states that, before any of it is unpacked. */
async function unpackFiles({ ports, job }: CoreContext, bytes: Uint8Array): Promise<Files> {
  if (sniffType(bytes) === 'application/zip') throw zipInsteadOfPack();
  const files = new Map<string, Uint8Array>();
  const refusal = (problem: ArchiveProblem) => refusalOf(problem, files.has(PACK_PATHS.manifest));
  let [count, size] = [0, 0];
  for await (const file of readArchive(ports.gzip, asStream(bytes), refusal)) {
    if (file.name === DATABASE_PATH) throw backupInsteadOfPack();
    if (++count > MAX_FILES) throw damagedPack(msg`it holds more files than any pack can.`);
    size += file.size;
    refuseIfUnpacksTooLarge(size);
    files.set(file.name.replace(/^\.\//, ''), await readBytes(file.stream(), () => job.advance()));
  }
  return files;
}

function fileAt(files: Files, path: string): Uint8Array {
  const bytes = files.get(path);
  if (!bytes) throw damagedPack(msg`${path} is missing.`);
  return bytes;
}

/** The readers quote the text at fault, so only a limit or a schema's complaint about a field is passed on. */
function readPart<Part>(files: Files, path: string, read: (bytes: Uint8Array) => Part): Part {
  const bytes = fileAt(files, path);
  try {
    return read(bytes);
  } catch (error) {
    if (!(error instanceof Refusal) || error.kind === 'too-large') throw error;
    throw damagedPack(error.kind === 'invalid' ? msg`in ${path}, ${error.translatable}` : msg`${path} cannot be read.`);
  }
}

const jsonOf = (bytes: Uint8Array): unknown => parseJson(decodeText(bytes).text, noop);

function readManifest(files: Files): PackManifest {
  if (!files.has(PACK_PATHS.manifest)) throw notAPack();
  const json = readPart(files, PACK_PATHS.manifest, jsonOf);
  const header = z.safeParse(manifestHeader, json).data;
  if (!header) throw notAPack();
  if (header.version > PACK_VERSION) throw newerPack(header.version);
  return readPart(files, PACK_PATHS.manifest, () => parse(manifestSchema, json, msg`the file`));
}

function readBooks({ job }: CoreContext, files: Files, { books }: PackManifest): PackedBook[] {
  let entries = 0;
  return books.map(({ uuid }, at) => {
    const content = readPart(files, PACK_PATHS.book(at), (bytes) => parseBook(bytes, '').book);
    entries += content.entries.length;
    refuseIfTooMany('entries', entries);
    job.advance();
    return { uuid, content };
  });
}

function readPassages(files: Files, path: string): string[] {
  const { passages } = readPart(files, path, (bytes) => parse(passagesSchema, jsonOf(bytes), msg`the file`));
  refuseIfTooMany('passages', passages.length);
  const tidy = passages.map(tidyText);
  if (tidy.includes('')) throw damagedPack(msg`in ${path}, a passage is blank.`);
  return tidy;
}

function readFragments({ job }: CoreContext, files: Files, { fragments }: PackManifest): PackedFragment[] {
  let count = 0;
  return fragments.map((fragment, at) => {
    const passages = readPassages(files, PACK_PATHS.passages(at));
    count += passages.length;
    refuseIfTooMany('passages', count);
    const original = fragment.original && { ...fragment.original, bytes: fileAt(files, PACK_PATHS.original(at)) };
    if (original && original.bytes.length > LIMITS.fileBytes) throw tooManyBytes(msg`A file in the pack`);
    job.advance();
    return { ...fragment, passages, original };
  });
}

/** Reads and checks all of a `.rfworld` file, so that nothing is stored from one that is refused. */
export async function readPack(context: CoreContext, bytes: Uint8Array): Promise<WorldPack> {
  context.job.begin('reading');
  const files = await unpackFiles(context, bytes);
  const manifest = readManifest(files);
  refuseIfTooMany('books', manifest.books.length);
  refuseIfTooMany('fragments', manifest.fragments.length);
  context.job.begin('checking', manifest.books.length + manifest.fragments.length);
  return {
    name: manifest.name,
    books: readBooks(context, files, manifest),
    fragments: readFragments(context, files, manifest),
  };
}
