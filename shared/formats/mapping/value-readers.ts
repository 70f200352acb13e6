import { msg, type Translatable } from '../../errors/message';
import { isObject, type JsonObject } from '../../lore/json-object';
import type { Warn } from '../import-warnings';
import { parseJson } from '../json/parse-json';

/** Reads one kind of value, converting the other types that files use for it, such as `"5"` for a number. */
export interface ValueReader<T> {
  /** The kind of value, as the end of the warning "… is not <expects>". */
  readonly expects: Translatable;
  /** Returns `undefined` if the value is unreadable. `warn` takes the rest of a sentence that starts with the field's name. */
  read(value: unknown, warn: Warn): T | undefined;
}

const CONVERTED = msg`was of the wrong type and was converted`;

/** For a file in which every value is text, so that converting one is nothing to warn of. */
export function withoutConversions(warn: Warn): Warn {
  return (message) => message.values.includes(CONVERTED) || warn(message);
}

function converted<T>(value: T | undefined, warn: Warn): T | undefined {
  if (value !== undefined) warn(CONVERTED);
  return value;
}

/** Drops letter case and separators, so that `Scan Depth`, `scan_depth` and `scanDepth` are equal. */
export function normaliseName(name: string): string {
  return name.toLowerCase().replace(/[\s_/-]/g, '');
}

const isScalar = (value: unknown) => ['string', 'number', 'boolean'].includes(typeof value);

function textJoinedBy(separator: string): ValueReader<string> {
  return {
    expects: msg`text`,
    read(value, warn) {
      if (typeof value === 'string') return value;
      const parts = [value].flat();
      return converted(parts.every(isScalar) ? parts.join(separator) : undefined, warn);
    },
  };
}

export const text = textJoinedBy('\n');
export const commaText = textJoinedBy(', ');

const YES = /^(true|yes|y|on|1|x|✓|✔|wahr|vrai|verdadero|verdadeiro|vero|waar|prawda|истина|ja|oui|s[iíì])$/i;
const NO = /^(false|no|n|off|0|falsch|faux|falso|onwaar|fałsz|ложь|nein|non)$/i;

/** Spreadsheets save TRUE and FALSE in their own language. */
export const flag: ValueReader<boolean> = {
  expects: msg`true or false`,
  read(value, warn) {
    if (typeof value === 'boolean') return value;
    if (typeof value === 'number') return converted(value !== 0, warn);
    if (typeof value !== 'string') return undefined;
    const word = value.trim();
    return YES.test(word) || NO.test(word) ? converted(YES.test(word), warn) : undefined;
  },
};

const AMBIGUOUS_NUMBER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

function parseNumber(written: string, warn: Warn): number {
  if (written.length > 40) return Number.NaN;
  const digits = written
    .normalize('NFKC')
    .trim()
    .replace('−', '-')
    .replace(/ ?%$/, '')
    .replace(/^\((.+)\)$|^(.+)-$/, '-$1$2');
  if (AMBIGUOUS_NUMBER.test(digits))
    warn(msg`has a number that can be read two ways: 1,200 was taken as 1200, and 1.200 as 1.2`);
  if (/^[+-]?[1-9]\d{0,2}([,'’\s]\d{3})+(\.\d+)?$/.test(digits)) return Number(digits.replace(/[,'’\s]/g, ''));
  return /^[+-]?(\d+[.,]?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits) ? Number(digits.replace(',', '.')) : Number.NaN;
}

export const number: ValueReader<number> = {
  expects: msg`a number`,
  read(value, warn) {
    const read = typeof value === 'string' ? parseNumber(value, warn) : value;
    if (typeof read !== 'number' || !Number.isFinite(read)) return undefined;
    // Adding zero turns -0, which JSON cannot write, into 0.
    return read === value ? read + 0 : converted(read + 0, warn);
  },
};

export function numberWithin(min: number, max: number, round = (value: number) => value): ValueReader<number> {
  return {
    expects: msg`a number`,
    read(value, warn) {
      const read = number.read(value, warn);
      if (read === undefined) return undefined;
      const allowed = round(Math.min(Math.max(read, min), max));
      if (allowed !== read) warn(msg`was set to the nearest value that is allowed`);
      return allowed;
    },
  };
}

export const count = numberWithin(0, Number.MAX_SAFE_INTEGER, Math.ceil);

/** Half the safe integers, so that entries added later can still get higher uids. */
const MAX_UID = 2 ** 52;

export const identifier: ValueReader<number> = {
  expects: msg`a whole number`,
  read(value, warn) {
    const read = number.read(value, warn);
    return read !== undefined && Number.isInteger(read) && read >= 0 && read <= MAX_UID ? read : undefined;
  },
};

export const record: ValueReader<JsonObject> = {
  expects: msg`an object`,
  read: (value, warn) => (isObject(value) ? value : converted([parseEmbeddedJson(value, '{')].find(isObject), warn)),
};

/** Parses JSON that is stored in a string, as in a spreadsheet's cell. */
function parseEmbeddedJson(value: unknown, opening: string): unknown {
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

const MAX_KEY_TEXT_LENGTH = 100_000;

/** Reads keys from one comma-separated string, which is how several formats store them, or from a list. */
export const keyText: ValueReader<string[]> = {
  expects: msg`a list of words`,
  read(value, warn) {
    const list = Array.isArray(value) ? value : parseEmbeddedJson(value, '["');
    if (!Array.isArray(list))
      return isScalar(value) && String(value).length <= MAX_KEY_TEXT_LENGTH ? splitKeys(String(value)) : undefined;
    if (list.every((item) => typeof item === 'string')) return list;
    const items = list.flat().filter((item) => item !== null);
    return converted(items.every(isScalar) ? items.map(String) : undefined, warn);
  },
};

/** As `keyText`, but warns of a string. A list's items are kept exactly: SillyTavern counts even an empty secondary key. */
export const keyList: ValueReader<string[]> = {
  expects: keyText.expects,
  read: (value, warn) =>
    Array.isArray(value) ? keyText.read(value, warn) : converted(keyText.read(value, warn), warn),
};

export function listOf<Name extends string>(names: readonly Name[]): ValueReader<Name[]> {
  const byName = new Map(names.map((name) => [normaliseName(name), name]));
  return {
    expects: keyList.expects,
    read(value, warn) {
      const items = keyList.read(value, warn)?.map((item) => byName.get(normaliseName(item)));
      if (items?.includes(undefined)) warn(msg`lost the items that are none of ${names.join(', ')}`);
      return items?.filter((item) => item !== undefined);
    },
  };
}

/** Reads one of a few values, given by its index in `codes` or by one of `words`. */
export function choice<T>(expects: Translatable, codes: readonly T[], words: Record<string, T>): ValueReader<T> {
  const byName = new Map(Object.entries(words).map(([word, value]) => [normaliseName(word), value]));
  return {
    expects,
    read(value, warn) {
      const named = typeof value === 'string' ? byName.get(normaliseName(value)) : undefined;
      return named ?? codes[identifier.read(value, warn) ?? -1];
    },
  };
}
