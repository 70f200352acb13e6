import { sumBy } from 'lodash-es';
import type { PackContents } from '../../contract/subjects/pack-routes';
import { translatableOf } from '../../errors/error-message';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import type { Download } from '../../formats/download';
import { parseBook } from '../../formats/read-book';
import type { Fragment } from '../../fragments/fragment';
import type { Book, BookContent } from '../../lore/book';
import { linksWithin, relink } from '../../packs/links';
import {
  PACK_EXTENSION,
  type PackedBook,
  type PackedFragment,
  type PackedOriginal,
  type WorldPack,
} from '../../packs/pack';
import { refuseIfUnpacksTooLarge } from '../../packs/size-limit';
import { writePack } from '../../packs/write-pack';
import { getBook } from '../books/book-rows';
import { allPassages } from '../fragments/authoring/all-passages';
import { type FragmentRow, readAllFragmentRows, toFragment } from '../fragments/fragment-rows';
import type { CoreContext } from '../ports/context';
import { getWorld } from '../worlds/worlds';
import { refuseIfTooMany } from './pack-refusals';

/** A World Info file is packed as a copy of what it holds now, since the player does not have it. */
async function contentOf({ ports }: CoreContext, book: Book): Promise<BookContent> {
  if (book.link === null) return book;
  const bytes = await ports.readWorldInfo(book.link);
  try {
    if (!bytes) throw new Refusal('not-found', msg`SillyTavern has no such book any more.`);
    return { ...parseBook(bytes, '').book, name: book.name };
  } catch (error) {
    const advice = msg`Bring it back, or take it out of the universe.`;
    throw new Refusal(
      'conflict',
      msg`The World Info file "${book.link}" cannot be packed. ${translatableOf(error)} ${advice}`,
    );
  }
}

/** The file is named after the fragment: its own name shows while it is sealed, and may give it away. */
function packedFilename({ title, original }: Fragment): string {
  return title + (/\.[a-z][a-z\d]{1,7}$/i.exec(original?.filename ?? '')?.[0] ?? '');
}

/** The world without its original files. The database is read before anything is awaited, so that it is of one moment. */
async function readWorld(context: CoreContext, worldId: number) {
  const { db } = context;
  const { name, lorebooks } = getWorld(db, worldId);
  const stored = lorebooks.map((uuid) => getBook(db, uuid));
  const rows = readAllFragmentRows(db, { worldId, campaignId: null });
  const fragments = rows.map((row): PackedFragment => {
    const { id, title, kind, chunksPerTurn, entry } = toFragment(row);
    return {
      id,
      title,
      kind,
      chunksPerTurn,
      entry,
      unlock: row.unlock,
      knownTo: row.knownTo,
      passages: allPassages(db, row),
      original: null,
    };
  });
  const books: PackedBook[] = [];
  for (const book of stored) books.push({ uuid: book.uuid, content: await contentOf(context, book) });

  let linksLeftOut = 0;
  const within = linksWithin({ name, books, fragments }, () => void linksLeftOut++);
  const linked = fragments.map((fragment) => ({ ...fragment, ...relink(fragment, within) }));
  const originalBytes = sumBy(rows, (row) => toFragment(row).original?.size ?? 0);
  return { pack: { name, books, fragments: linked }, rows, linksLeftOut, originalBytes };
}

export async function packContents(context: CoreContext, worldId: number): Promise<PackContents> {
  const { pack, linksLeftOut, originalBytes } = await readWorld(context, worldId);
  return { books: pack.books.length, fragments: pack.fragments.length, originalBytes, linksLeftOut };
}

function refuseIfTooLargeToImport({ books, fragments }: WorldPack, originalBytes: number): void {
  refuseIfTooMany('books', books.length);
  refuseIfTooMany('entries', sumBy(books, 'content.entries.length'));
  refuseIfTooMany('fragments', fragments.length);
  refuseIfTooMany('passages', sumBy(fragments, 'passages.length'));
  refuseIfUnpacksTooLarge(originalBytes);
}

async function readOriginals({ uploads, job }: CoreContext, rows: readonly FragmentRow[]) {
  const originals = new Map<number, PackedOriginal>();
  for (const row of rows) {
    if (row.file === null) continue;
    if (!(await uploads.open(row.file)))
      throw new Refusal(
        'conflict',
        msg`The file of "${row.title}" is missing from the server. Leave out the originals.`,
      );
    originals.set(row.id, { filename: packedFilename(toFragment(row)), bytes: await uploads.read(row.file) });
    job.advance();
  }
  return originals;
}

export async function exportPack(context: CoreContext, worldId: number, withOriginals: boolean): Promise<Download> {
  const { job } = context;
  job.begin('reading');
  const { pack, rows, originalBytes } = await readWorld(context, worldId);
  refuseIfTooLargeToImport(pack, withOriginals ? originalBytes : 0);
  const originals = await readOriginals(context, withOriginals ? rows : []);
  const fragments = pack.fragments.map((fragment) => ({ ...fragment, original: originals.get(fragment.id) ?? null }));
  job.begin('writing', 1);
  const bytes = await writePack({ ...pack, fragments }, (share) => job.advance(share));
  job.throwIfCancelled();
  return { filename: pack.name + PACK_EXTENSION, contentType: 'application/octet-stream', bytes };
}
