import { Refusal } from '../contract/refusal';
import { agnai } from './agnai';
import { aiDungeon } from './ai-dungeon';
import { characterBook, characterCard, lorebookV3 } from './character-book';
import { type Format, hasAny, type RawBook, rawBook } from './format';
import { koboldAi } from './koboldai';
import { novelAi } from './novelai';
import { quoted } from './report';
import { risuAi } from './risuai';
import { roleForge } from './roleforge';
import { CORE_FIELDS, handWritten, sillyTavern } from './sillytavern';
import { isRecord, type JsonRecord, plainName } from './values';

/** Formats share field names, so those with the more telling ones are asked first. */
const FORMATS = [
  roleForge,
  lorebookV3,
  characterCard,
  risuAi,
  koboldAi,
  sillyTavern,
  novelAi,
  agnai,
  aiDungeon,
  characterBook,
  handWritten,
];

const ENTRIES_ASKED = 200;

export interface Recognised extends RawBook {
  readonly format: Format;
}

/** Finds the book in a JSON document and tells its format, by content alone. */
export function recognise(document: unknown): Recognised {
  const found = findBook(document);
  if (found) return found;
  throw new Refusal('unreadable', `The file is JSON, but not a lorebook: ${describe(document)}.`);
}

function findBook(document: unknown): Recognised | undefined {
  if (Array.isArray(document)) return byEntries({ header: {}, entries: document }) ?? findInSole(document);
  if (!isRecord(document)) return undefined;
  for (const format of FORMATS) {
    const book = format.unwrap?.(document);
    if (book) return { ...book, format };
  }
  const name = hasAny(document, 'entries')
    ? 'entries'
    : Object.keys(document).find((name) => plainName(name) === 'entries');
  if (name) return withEntries(document, name);
  return (
    byEntries({ header: {}, entries: document }) ??
    byEntries({ header: {}, entries: [document] }) ??
    findInSole(Object.values(document))
  );
}

/** A document that calls something its entries is given the benefit of the doubt. */
function withEntries(document: JsonRecord, name: string): Recognised | undefined {
  const { [name]: entries, ...header } = document;
  const book = rawBook({ ...header, entries });
  const found = byEntries(book);
  if (found) return found;
  const sample = sampleOf(entries);
  const hasText = (entry: JsonRecord) => Object.keys(entry).some((name) => CORE_FIELDS.fieldOf(name) === 'content');
  return sample.length === 0 || sample.some(hasText) ? { ...book, format: handWritten } : undefined;
}

function byEntries(book: RawBook): Recognised | undefined {
  const sample = sampleOf(book.entries);
  const format = FORMATS.find(({ owns }) => owns && sample.some(owns));
  return format && { ...book, format };
}

/** Sites and scripts wrap a book, as in `{ "status": "ok", "lorebook": … }`. Two books are never cut down to one. */
function findInSole(parts: readonly unknown[]): Recognised | undefined {
  const [first, second] = parts.map(findBook).filter((book) => book && sampleOf(book.entries).length > 0);
  if (second) throw new Refusal('unreadable', 'The file holds several lorebooks. Save each as a file of its own.');
  return first;
}

function sampleOf(entries: unknown): JsonRecord[] {
  const all = isRecord(entries) ? Object.values(entries) : entries;
  return Array.isArray(all) ? all.slice(0, ENTRIES_ASKED).filter(isRecord) : [];
}

function describe(document: unknown): string {
  if (!isRecord(document)) return 'it holds no entry with keys and text';
  if (hasAny(document, 'entries')) return 'nothing in its “entries” has keys or text';
  const names = Object.keys(document).slice(0, 5).map(quoted).join(', ');
  return `it has no “entries”${names && `, but fields such as ${names}`}`;
}
