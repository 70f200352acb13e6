import { maxBy } from 'lodash-es';
import { commaList, msg, type Translatable } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { isObject, type JsonObject } from '../../lore/json-object';
import { type DetectedBook, type Format, hasAny, type RawBook } from '../format';
import { quoted } from '../import-warnings';
import { normaliseName } from '../mapping/value-readers';
import { agnai } from '../programs/agnai';
import { aiDungeon } from '../programs/ai-dungeon';
import { backyard } from '../programs/backyard';
import { characterBook, characterCard, lorebookV3 } from '../programs/character-book';
import { chubCard, chubLorebook } from '../programs/chub';
import { janitorAi } from '../programs/janitorai';
import { koboldAi } from '../programs/koboldai';
import { marinara } from '../programs/marinara';
import { novelAi } from '../programs/novelai';
import { risuAi } from '../programs/risuai/lorebook';
import { roleCall } from '../programs/rolecall';
import { roleForge } from '../programs/roleforge';
import { handWritten, hasLoreText, sillyTavern } from '../programs/sillytavern';
import { tavernHelper } from '../programs/tavern-helper';

/** Formats share field names, so those with more distinctive names are tried first. */
const FORMATS = [
  roleForge,
  lorebookV3,
  marinara,
  roleCall,
  chubCard,
  characterCard,
  backyard,
  tavernHelper,
  janitorAi,
  chubLorebook,
  risuAi,
  koboldAi,
  sillyTavern,
  novelAi,
  agnai,
  aiDungeon,
  characterBook,
];

const SAMPLE_SIZE = 200;
/** Keeps a translation file, which has “Content” and “Keywords” among hundreds of fields, from passing as an entry. */
const MAX_FIELDS_IN_ENTRY = 80;
const WRAPPER_LIMITS = { depth: 3, parts: 30 };

/** Finds the book in a JSON document and detects its format, from the content alone. */
export function detectFormat(document: unknown): DetectedBook {
  const found = findBook(document, 0);
  if (found) return found;
  throw new Refusal('unreadable', msg`The file is JSON, but not a lorebook: ${describe(document)}.`);
}

function findBook(document: unknown, depth: number): DetectedBook | undefined {
  if (Array.isArray(document))
    return detectByEntries({ header: {}, entries: document }) ?? findWrapped(document, depth);
  if (!isObject(document)) return undefined;
  for (const format of FORMATS) {
    const book = format.findBook?.(document);
    if (book) return { ...book, format };
  }
  const name = Object.keys(document).find((name) => normaliseName(name) === 'entries');
  if (name) return detectWithEntriesField(document, hasAny(document, 'entries') ? 'entries' : name);
  const mayBeOneEntry = depth === 0 && Object.keys(document).length <= MAX_FIELDS_IN_ENTRY;
  const asMap = { header: {}, entries: document };
  const asOneEntry = { header: {}, entries: [document] };
  return (
    detectByEntries(asMap) ??
    (mayBeOneEntry ? detectByEntries(asOneEntry) : undefined) ??
    findWrapped(Object.values(document), depth)
  );
}

/** A document with an `entries` field needs less evidence: no entries at all, or any with text or keys. */
function detectWithEntriesField(document: JsonObject, name: string): DetectedBook | undefined {
  const { [name]: entries, ...header } = document;
  const sample = sampleOf(entries);
  const isLikely =
    sample.length === 0 || sample.some((entry) => hasLoreText(entry) || hasAny(entry, 'keys', 'keywords'));
  return detectByEntries({ header, entries }) ?? (isLikely ? { header, entries, format: handWritten } : undefined);
}

/** Picks the format that matches the most entries, so that one odd entry does not decide how the others are read. */
function detectByEntries(book: RawBook): DetectedBook | undefined {
  const sample = sampleOf(book.entries);
  const countMatches = ({ matchesEntry }: Format) =>
    sample.filter((entry) => matchesEntry?.(entry, Array.isArray(book.entries))).length;
  const format = [maxBy(FORMATS, countMatches), handWritten].find((best) => best && countMatches(best) > 0);
  return format && { ...book, format };
}

/** Sites and scripts wrap a book, as in `{ "status": "ok", "lorebook": … }`. Several books are refused. */
function findWrapped(values: readonly unknown[], depth: number): DetectedBook | undefined {
  const parts = values.filter((value) => typeof value === 'object');
  if (depth >= WRAPPER_LIMITS.depth || parts.length > WRAPPER_LIMITS.parts) return undefined;
  const books = parts.map((part) => findBook(part, depth + 1));
  const [first, second] = books.filter((book) => book && sampleOf(book.entries).length > 0);
  if (second) throw new Refusal('unreadable', msg`The file holds several lorebooks. Save each as a file of its own.`);
  return first;
}

function sampleOf(entries: unknown): JsonObject[] {
  const all = isObject(entries) ? Object.values(entries) : entries;
  return Array.isArray(all) ? all.slice(0, SAMPLE_SIZE).filter(isObject) : [];
}

function describe(document: unknown): Translatable {
  if (!isObject(document)) return msg`it holds no entry with keys and text`;
  if (hasAny(document, 'entries')) return msg`nothing in its “entries” has keys or text`;
  const names = commaList(Object.keys(document).slice(0, 5).map(quoted));
  return names ? msg`it has no “entries”, but fields such as ${names}` : msg`it has no “entries”`;
}
