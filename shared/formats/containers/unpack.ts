import { msg, type Translatable } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import type { Warn } from '../import-warnings';
import { type Contents, openArchive } from './archive';
import { inflate } from './inflate';
import { fileInPng } from './png';
import { isRisuModule, unreadableRisuModule } from './risu-module';
import { type SniffedType, sniffType } from './sniff';
import { endsWithZip, unzip } from './unzip';
import { fileInWebp } from './webp';

const CARD_READERS: Partial<Record<SniffedType, (bytes: Uint8Array) => Uint8Array | undefined>> = {
  'image/png': fileInPng,
  'image/webp': fileInWebp,
};

/** The refusals of files that are picked by mistake. */
const WRONG_FILES: Partial<Record<SniffedType, Translatable>> = {
  'application/pdf': msg`The file is a PDF document, not a lorebook. Documents can be added to a universe as fragments.`,
  'image/png': msg`The file is a PNG picture with no card or lorebook inside. Sites often strip these: download the original.`,
  'image/webp': msg`The file is a WebP picture with no card inside. Sites often strip these: download the original.`,
  'image/jpeg': msg`The file is a JPEG picture and holds no lorebook that can be read. Export the card as PNG, JSON or CHARX.`,
  'image/gif': msg`The file is a GIF picture and holds no lorebook that can be read. Export the card as PNG, JSON or CHARX.`,
  'application/x-cfb': msg`The file is an Office document in an old format, or with a password. If it is a spreadsheet, save it as XLSX without a password, or as CSV.`,
  'application/vnd.sqlite3': msg`The file is a database, not a lorebook.`,
  'text/html': msg`The file is a web page or XML, not a lorebook. If it was a download, download the file itself.`,
};

/** Returns what a picture or an archive holds, or else the file itself. */
export async function unpack(bytes: Uint8Array, warn: Warn): Promise<Contents> {
  const type = sniffType(bytes);
  // RisuAI appends a CHARX to the character's JPEG, so that the file shows as a picture.
  if (type === 'application/zip' || (type === 'image/jpeg' && (await endsWithZip(bytes))))
    return openArchive(await unzip(bytes), warn);
  if (type === 'application/gzip') return { kind: 'text', bytes: inflate(bytes) };
  if (isRisuModule(bytes)) throw unreadableRisuModule();
  const card = CARD_READERS[type]?.(bytes);
  if (card) return { kind: 'text', bytes: card };
  const refusal = WRONG_FILES[type];
  if (refusal) throw new Refusal('unreadable', refusal);
  return { kind: 'text', bytes };
}
