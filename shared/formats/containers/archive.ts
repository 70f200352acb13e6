// Many formats are ZIP archives. They are told apart by the files that they hold.
import { strFromU8 } from 'fflate';
import { msg, type Translatable } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { isObject } from '../../lore/json-object';
import { quoted, quotedList, type Warn } from '../import-warnings';
import { parseJson } from '../json/parse-json';
import { isNoteName } from '../notes/note-name';
import { unreadableRisuModule } from './risu-module';
import type { Zip } from './unzip';

export type Contents = Readonly<
  | { kind: 'text'; bytes: Uint8Array }
  | { kind: 'workbook'; zip: Zip }
  | { kind: 'notes'; zip: Zip; paths: readonly string[] }
>;

/** What macOS adds to an archive, and hidden files and folders such as `.obsidian` and `.trash`. */
const HIDDEN = /(?:^|\/)(?:__MACOSX\/|\.[^./])/;
const BOOK = /\.(?:json|lorebook|scenario|csv|tsv)$/i;
const ABOUT_THE_ARCHIVE = /(?:^|\/)(?:readme|licen[cs]e|changelog)\.[^/]*$/i;

/** A file that only one kind of document has, and the refusal of that kind. */
const OTHER_DOCUMENTS = {
  'xl/workbook.bin': msg`The file is a binary Excel workbook. Save it as XLSX or CSV and import that.`,
  'content.xml': msg`The file is an OpenDocument file. If it is a spreadsheet, save it as XLSX or CSV and import that.`,
  'Index/Document.iwa': msg`The file is a Numbers or Pages document. Export a table as XLSX or CSV and import that.`,
  'word/document.xml': msg`The file is a Word document, not a lorebook. Documents can be added to a universe as fragments.`,
};

export async function openArchive(zip: Zip, warn: Warn): Promise<Contents> {
  if (zip.names.includes('xl/workbook.xml')) return { kind: 'workbook', zip };
  for (const [name, refusal] of Object.entries(OTHER_DOCUMENTS)) if (zip.names.includes(name)) refuse(refusal);
  const files = zip.names.filter((name) => !HIDDEN.test(name));
  const card = findCard(files, warn) ?? (await findBackyardCharacter(zip, files, warn));
  if (card) return textFile(zip, card);
  const books = files.filter((name) => BOOK.test(name));
  const notes = files.filter(isNoteName);
  // A book often comes with a page about it, and a folder of notes with a data file or two.
  const ownNotes = notes.filter((name) => !ABOUT_THE_ARCHIVE.test(name));
  const isVault = zip.names.some((name) => /(?:^|\/)\.obsidian\//.test(name));
  if (notes.length > 0 && (isVault || notes.length === files.length || ownNotes.length > books.length)) {
    const others = files.filter((name) => BOOK.test(name) || /\.(?:txt|xlsx|canvas|charx|byaf|risum)$/i.test(name));
    if (others.length > 0) warn(msg`Only the Markdown notes in the archive were read, and not ${quotedList(others)}`);
    return { kind: 'notes', zip, paths: notes };
  }
  const [book, another] = books;
  if (another) throw severalBooks();
  if (!book) throw noBook(files);
  if (ownNotes.length > 0) warn(msg`Only ${quoted(book)} was read from the archive, and not ${quotedList(ownNotes)}`);
  return textFile(zip, book);
}

/** The card of a CHARX. RisuAI writes a character's lorebook twice, into the card and into a module with its scripts. */
function findCard(files: readonly string[], warn: Warn): string | undefined {
  const cards = files.filter((name) => /(?:^|\/)card\.json$/.test(name));
  const [card, another] = cards.includes('card.json') ? ['card.json'] : cards;
  if (another) throw severalBooks();
  if (card && files.includes(card.replace(/card\.json$/, 'module.risum'))) {
    warn(
      msg`The card's lorebook was read, but not its RisuAI module (module.risum), which holds the scripts and the copy of the lorebook that RisuAI uses. If entries are missing, export the lorebook from RisuAI as JSON`,
    );
  }
  return card;
}

/** The character that the manifest of a Backyard archive lists. */
async function findBackyardCharacter(zip: Zip, files: readonly string[], warn: Warn): Promise<string | undefined> {
  const path = files.find((name) => /^(?:[^/]+\/)?manifest\.json$/.test(name));
  const folder = path?.slice(0, -'manifest.json'.length) ?? '';
  if (!path || !files.some((name) => /^(?:characters|scenarios)\/.*\.json$/.test(name.slice(folder.length))))
    return undefined;
  const manifest = parseJson(strFromU8((await textFile(zip, path)).bytes), warn);
  if (!isObject(manifest) || !Array.isArray(manifest.characters)) return undefined;
  const [character, another] = manifest.characters;
  if (typeof character !== 'string') refuse(msg`The file is a Backyard archive that lists no character.`);
  if (another) warn(msg`Only the lorebook of the archive's first character was read`);
  return folder + character;
}

async function textFile(zip: Zip, path: string): Promise<{ kind: 'text'; bytes: Uint8Array }> {
  const bytes = (await zip.read(path)) ?? refuse(msg`The archive lacks the file ${quoted(path)}, which it lists.`);
  return { kind: 'text', bytes };
}

const severalBooks = () =>
  new Refusal(
    'unreadable',
    msg`The file is a ZIP archive with several files that may be lorebooks. Unpack it and import those.`,
  );

function noBook(files: readonly string[]): Refusal {
  if (files.some((name) => /\.risum$/i.test(name))) return unreadableRisuModule();
  const packed = files.find((name) => /\.(?:xlsx|byaf|charx|zip)$/i.test(name));
  return new Refusal(
    'unreadable',
    packed
      ? msg`The file is a ZIP archive that holds ${quoted(packed)}. Unpack it and import that.`
      : msg`The file is a ZIP archive with no card.json, lorebook or Markdown notes inside.`,
  );
}

function refuse(message: Translatable): never {
  throw new Refusal('unreadable', message);
}
