import { Refusal } from '../../errors/refusal';
import { inflate } from './inflate';
import { fileInPng } from './png';
import { type SniffedType, sniffType } from './sniff';
import { endsWithZip, unzip } from './unzip';

const NO_CARD = 'and holds no lorebook that can be read. Export the card as PNG, JSON or CHARX';

/** How a refusal describes the files that are picked by mistake. */
const WRONG_FILES: Partial<Record<SniffedType, string>> = {
  'application/pdf': 'a PDF document, not a lorebook. Documents can be added to a world as fragments',
  'image/png': 'a PNG picture with no card or lorebook inside. Sites often strip these: download the original',
  'image/webp': `a WebP picture ${NO_CARD}`,
  'image/jpeg': `a JPEG picture ${NO_CARD}`,
  'image/gif': `a GIF picture ${NO_CARD}`,
  'application/x-cfb': 'an Office document. If it is a spreadsheet, save it as CSV and import that',
  'application/vnd.sqlite3': 'a database, not a lorebook',
  'text/html': 'a web page or XML, not a lorebook. If it was a download, download the file itself',
};

/** Returns the text file inside a picture or an archive, or else the file itself. */
export async function unpack(bytes: Uint8Array): Promise<Uint8Array> {
  const type = sniffType(bytes);
  // RisuAI appends a CHARX to the character's JPEG, so that the file shows as a picture.
  if (type === 'application/zip' || (type === 'image/jpeg' && (await endsWithZip(bytes)))) return fileInZip(bytes);
  if (type === 'application/gzip') return inflate(bytes);
  const embedded = type === 'image/png' ? fileInPng(bytes) : undefined;
  if (embedded) return embedded;
  const wrongFile = WRONG_FILES[type];
  return wrongFile ? refuse(wrongFile) : bytes;
}

async function fileInZip(bytes: Uint8Array): Promise<Uint8Array> {
  const zip = await unzip(bytes);
  if (zip.names.includes('xl/workbook.xml') || zip.names.includes('content.xml'))
    refuse('a spreadsheet. Save it as CSV and import that');
  const files = zip.names.filter(
    (name) => /\.(json|lorebook|scenario|csv|tsv)$/i.test(name) && !name.startsWith('__MACOSX/'),
  );
  const cards = files.filter((name) => /(^|\/)card\.json$/.test(name));
  const [name = '', another] = cards.includes('card.json') ? ['card.json'] : cards.length > 0 ? cards : files;
  if (another) refuse('a ZIP archive with several files that may be lorebooks. Unpack it and import those');
  return (await zip.read(name)) ?? refuse('a ZIP archive with no card.json or lorebook inside');
}

function refuse(what: string): never {
  throw new Refusal('unreadable', `The file is ${what}.`);
}
