import { Refusal } from '../../errors/refusal';
import { startsWithBytes } from '../../text/starts-with-bytes';
import { inflate } from './inflate';
import { fileInPng, isPng } from './png';
import { endsWithZip, isZip, unzip } from './unzip';

const GZIP = [0x1f, 0x8b];
const JPEG = [0xff, 0xd8, 0xff];
const AS_CSV = 'a spreadsheet. Save it as CSV and import that';
const AS_CARD = 'and holds no lorebook that can be read. Export the card as PNG, JSON or CHARX';

/** Files that are picked by mistake, by how they start. */
const OTHER_FILES: readonly (readonly [RegExp, string])[] = [
  [/^%PDF-/, 'a PDF document, not a lorebook. Documents can be added to a world as fragments'],
  [/^RIFF.{4}WEBP/s, `a WebP picture ${AS_CARD}`],
  [/^\xff\xd8\xff/, `a JPEG picture ${AS_CARD}`],
  [/^GIF8[79]a/, `a GIF picture ${AS_CARD}`],
  [/^\xd0\xcf.\xe0/, 'an Office document. If it is a spreadsheet, save it as CSV and import that'],
  [/^SQLite format 3/, 'a database, not a lorebook'],
  [/^\s*<(!doctype|html|\?xml)/i, 'a web page or XML, not a lorebook. If it was a download, download the file itself'],
];

/** The text file inside a picture or an archive, or else the file itself. */
export function unpack(bytes: Uint8Array): Uint8Array {
  if (isZip(bytes)) return fileInZip(bytes);
  if (startsWithBytes(bytes, GZIP)) return inflate(bytes, 'wrapped');
  // RisuAI appends a CHARX to the character's picture, so that it shows as one.
  if (startsWithBytes(bytes, JPEG) && endsWithZip(bytes)) return fileInZip(bytes);
  if (isPng(bytes))
    return (
      fileInPng(bytes) ??
      refuse('a PNG picture with no card or lorebook inside. Sites often strip these: download the original')
    );
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  const other = OTHER_FILES.find(([signature]) => signature.test(start));
  return other ? refuse(other[1]) : bytes;
}

function fileInZip(bytes: Uint8Array): Uint8Array {
  const zip = unzip(bytes);
  if (zip.names.includes('xl/workbook.xml') || zip.names.includes('content.xml')) refuse(AS_CSV);
  const files = zip.names.filter(
    (name) => /\.(json|lorebook|scenario|csv|tsv)$/i.test(name) && !name.startsWith('__MACOSX/'),
  );
  const cards = files.filter((name) => /(^|\/)card\.json$/.test(name));
  const [name = '', another] = cards.includes('card.json') ? ['card.json'] : cards.length > 0 ? cards : files;
  if (another) refuse('a ZIP archive with several files that may be lorebooks. Unpack it and import those');
  return zip.read(name) ?? refuse('a ZIP archive with no card.json or lorebook inside');
}

function refuse(what: string): never {
  throw new Refusal('unreadable', `The file is ${what}.`);
}
