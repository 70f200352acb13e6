import type { Warn } from '../import-warnings';
import { parseJson } from '../json/parse-json';

export type JsonRecord = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is JsonRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads one kind of value as files really hold it. */
export interface ValueReader<T> {
  /** Completes "is not …". */
  readonly expects: string;
  /** `say` completes a sentence that starts with the field's name. `undefined` means unreadable. */
  read(value: unknown, say: Warn): T | undefined;
}

export const CONVERTED = 'was of the wrong type and was converted';

function converted<T>(value: T | undefined, say: Warn): T | undefined {
  if (value !== undefined) say(CONVERTED);
  return value;
}

/** A name without its letter case and separators, so that `Scan Depth`, `scan_depth` and `scanDepth` meet. */
export function normaliseName(name: string): string {
  return name.toLowerCase().replace(/[\s_/-]/g, '');
}

const isScalar = (value: unknown) => ['string', 'number', 'boolean'].includes(typeof value);

function textJoinedBy(separator: string): ValueReader<string> {
  return {
    expects: 'text',
    read(value, say) {
      if (typeof value === 'string') return value;
      const parts = [value].flat();
      return converted(parts.every(isScalar) ? parts.join(separator) : undefined, say);
    },
  };
}

export const text = textJoinedBy('\n');
export const commaText = textJoinedBy(', ');

const YES = /^(true|yes|y|on|1|x|✓|✔|wahr|vrai|verdadero|verdadeiro|vero|waar|prawda|истина|ja|oui|s[iíì])$/i;
const NO = /^(false|no|n|off|0|falsch|faux|falso|onwaar|fałsz|ложь|nein|non)$/i;

/** Spreadsheets save TRUE and FALSE in their own language. */
export const flag: ValueReader<boolean> = {
  expects: 'true or false',
  read(value, say) {
    if (typeof value === 'boolean') return value;
    if (typeof value === 'number') return converted(value !== 0, say);
    if (typeof value !== 'string') return undefined;
    const word = value.trim();
    return YES.test(word) || NO.test(word) ? converted(YES.test(word), say) : undefined;
  },
};

const TWO_READINGS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

function parseNumber(written: string, say: Warn): number {
  if (written.length > 40) return Number.NaN;
  const digits = written
    .normalize('NFKC')
    .trim()
    .replace('−', '-')
    .replace(/ ?%$/, '')
    .replace(/^\((.+)\)$|^(.+)-$/, '-$1$2');
  if (TWO_READINGS.test(digits))
    say('has a number that can be read two ways: 1,200 was taken as 1200, and 1.200 as 1.2');
  if (/^[+-]?[1-9]\d{0,2}([,'’\s]\d{3})+(\.\d+)?$/.test(digits)) return Number(digits.replace(/[,'’\s]/g, ''));
  return /^[+-]?(\d+[.,]?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits) ? Number(digits.replace(',', '.')) : Number.NaN;
}

export const number: ValueReader<number> = {
  expects: 'a number',
  read(value, say) {
    const read = typeof value === 'string' ? parseNumber(value, say) : value;
    if (typeof read !== 'number' || !Number.isFinite(read)) return undefined;
    // Adding zero turns -0, which JSON cannot write, into 0.
    return read === value ? read + 0 : converted(read + 0, say);
  },
};

export function numberWithin(least: number, most: number, round = (value: number) => value): ValueReader<number> {
  return {
    expects: 'a number',
    read(value, say) {
      const read = number.read(value, say);
      if (read === undefined) return undefined;
      const allowed = round(Math.min(Math.max(read, least), most));
      if (allowed !== read) say('was set to the nearest value that is allowed');
      return allowed;
    },
  };
}

export const count = numberWithin(0, Number.MAX_SAFE_INTEGER, Math.ceil);

/** Leaves room to count on from it, for the entries that are added later. */
const HIGHEST_UID = 2 ** 52;

export const identifier: ValueReader<number> = {
  expects: 'a whole number',
  read(value, say) {
    const read = number.read(value, say);
    return read !== undefined && Number.isInteger(read) && read >= 0 && read <= HIGHEST_UID ? read : undefined;
  },
};

export const record: ValueReader<JsonRecord> = {
  expects: 'an object',
  read: (value, say) => (isRecord(value) ? value : converted([parseInner(value, '{')].find(isRecord), say)),
};

/** JSON inside a text, as in a spreadsheet's cell. */
function parseInner(value: unknown, opening: string): unknown {
  if (typeof value !== 'string' || !value.trimStart().startsWith(opening)) return undefined;
  try {
    return parseJson(value, () => {});
  } catch {
    return undefined;
  }
}

/** Splits at commas and line ends, but keeps `/a{1,2}/i` whole. */
function splitKeys(keys: string): string[] {
  const found = keys.match(/[ \t]*\/(?:\\.|[^\\/\n]){1,2000}\/[gimsuy]*[ \t]{0,80}(?=[,\r\n]|$)|[^,\n]+/g) ?? [];
  return found.map((key) => key.trim()).filter(Boolean);
}

const LONGEST_KEY_TEXT = 100_000;

/** Keys in one text, which is how several formats hold them. */
export const keyText: ValueReader<string[]> = {
  expects: 'a list of words',
  read(value, say) {
    const list = Array.isArray(value) ? value : parseInner(value, '["');
    if (!Array.isArray(list))
      return isScalar(value) && String(value).length <= LONGEST_KEY_TEXT ? splitKeys(String(value)) : undefined;
    if (list.every((item) => typeof item === 'string')) return list;
    const items = list.flat().filter((item) => item !== null);
    return converted(items.every(isScalar) ? items.map(String) : undefined, say);
  },
};

/** A list's items are kept exactly: SillyTavern counts even an empty secondary key. */
export const keyList: ValueReader<string[]> = {
  expects: keyText.expects,
  read: (value, say) => (Array.isArray(value) ? keyText.read(value, say) : converted(keyText.read(value, say), say)),
};

export function listOf<Name extends string>(names: readonly Name[]): ValueReader<Name[]> {
  const byPlainName = new Map(names.map((name) => [normaliseName(name), name]));
  return {
    expects: keyList.expects,
    read(value, say) {
      const items = keyList.read(value, say)?.map((item) => byPlainName.get(normaliseName(item)));
      if (items?.includes(undefined)) say(`lost the items that are none of ${names.join(', ')}`);
      return items?.filter((item) => item !== undefined);
    },
  };
}

/** One of a few values, given by its place in `codes` or by one of `words`. */
export function choice<T>(expects: string, codes: readonly T[], words: Record<string, T>): ValueReader<T> {
  const byPlainName = new Map(Object.entries(words).map(([word, value]) => [normaliseName(word), value]));
  return {
    expects,
    read(value, say) {
      const named = typeof value === 'string' ? byPlainName.get(normaliseName(value)) : undefined;
      return named ?? codes[identifier.read(value, say) ?? -1];
    },
  };
}
