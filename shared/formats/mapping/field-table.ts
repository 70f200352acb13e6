import { msg } from '../../errors/message';
import { isObject, type JsonObject } from '../../lore/json-object';
import { quoted, type Warn } from '../import-warnings';
import { normaliseName, type ValueReader } from './value-readers';

/**
 * For each field, its reader and then the names that files give it, the preferred one first. With no names, the
 * field's own name is used. A name that starts with `!` holds the opposite, as `!disable` does for `enabled`.
 */
export type FieldSpec<T> = {
  readonly [Field in keyof T]-?: readonly [ValueReader<NonNullable<T[Field]>>, ...string[]];
};

export interface FieldsRead<T> {
  /** The fields that were read. Absent, null and unreadable ones are left out. */
  readonly fields: { [Field in keyof T]?: NonNullable<T[Field]> };
  /** What was not used: unknown fields, second names for a field, and unreadable values. */
  readonly rest: JsonObject;
}

export interface FieldsStated<T> extends FieldsRead<T> {
  /** The fields that the record gives a value or leaves empty. Absent and unreadable ones are left out. */
  readonly names: (keyof T & string)[];
}

interface Spelling {
  readonly field: string;
  readonly reader: ValueReader<unknown>;
  readonly rank: number;
  readonly inverted: boolean;
}

/** For each field, the most preferred of the names that a record has for it. */
type BestNames = Map<string, { readonly name: string; readonly rank: number }>;

/** Maps the field names of one format to RoleForge's, and reads each value with its field's reader. */
export class FieldTable<T> {
  readonly #exact = new Map<string, Spelling>();
  readonly #loose = new Map<string, Spelling>();

  /** With `loose` spelling, letter case and separators in a name do not matter. */
  constructor(spec: FieldSpec<T>, spelling: 'exact' | 'loose' = 'loose') {
    for (const [field, [reader, ...names]] of Object.entries<FieldSpec<T>[keyof T]>(spec)) {
      (names.length ? names : [field]).forEach((specName, rank) => {
        const name = specName.replace('!', '');
        const exact = { field, reader, rank, inverted: name !== specName };
        this.#exact.set(name, exact);
        if (spelling === 'loose') this.#loose.set(normaliseName(name), { ...exact, rank: rank + 0.5 });
      });
    }
  }

  /** The field that a name in a file stands for. */
  fieldOf(name: string): keyof T | undefined {
    return this.#spellingOf(name)?.field as keyof T | undefined;
  }

  read(record: JsonObject, warn: Warn): FieldsRead<T> {
    const fields: Record<string, unknown> = {};
    const unused: string[] = [];
    let best: BestNames | undefined;
    for (const name of Object.keys(record)) {
      const spelling = this.#spellingOf(name);
      // Most records use only the preferred names, so competing names are looked for only when another one appears.
      if (spelling?.rank) best ??= this.#bestNames(record);
      if (!spelling || (spelling.rank > 0 && best?.get(spelling.field)?.name !== name)) {
        unused.push(name);
        continue;
      }
      const given = record[name];
      if (given === null) continue;
      const value = spelling.reader.read(given, (what) => warn(msg`${quoted(name)} ${what}`));
      if (value !== undefined) fields[spelling.field] = spelling.inverted ? !value : value;
      else if (given !== '') {
        // Many programs identify their entries by text. Such an entry gets a new uid, and loses nothing.
        const isTextId = name === 'id' && typeof given === 'string';
        if (!isTextId) warn(msg`${quoted(name)} is not ${spelling.reader.expects}, so it is kept but not applied`);
        unused.push(name);
      }
    }
    // Unlike assignment, `fromEntries` treats `__proto__` as a name like any other.
    const rest = Object.fromEntries(unused.map((name) => [name, record[name]]));
    return { fields: fields as FieldsRead<T>['fields'], rest };
  }

  stated(record: JsonObject): FieldsStated<T> {
    const read = this.read(record, () => {});
    const used = Object.keys(record).filter((name) => !Object.hasOwn(read.rest, name));
    return { ...read, names: used.map((name) => this.fieldOf(name) as keyof T & string) };
  }

  #bestNames(record: JsonObject): BestNames {
    const best: BestNames = new Map();
    for (const name of Object.keys(record)) {
      const { field = '', rank = Number.POSITIVE_INFINITY } = this.#spellingOf(name) ?? {};
      if (rank < (best.get(field)?.rank ?? Number.POSITIVE_INFINITY)) best.set(field, { name, rank });
    }
    return best;
  }

  #spellingOf(name: string): Spelling | undefined {
    return this.#exact.get(name) ?? (this.#loose.size ? this.#loose.get(normaliseName(name)) : undefined);
  }
}

/** The key under which an export keeps unknown fields whose names mean something else in its format. */
export const CLASHING_FIELDS_KEY = 'roleforge_foreign';

/** Adds the unknown fields to a record for export. A field that is written as `undefined` still reserves its name. */
export function withForeign(written: JsonObject, foreign: JsonObject, reserved?: { fieldOf(name: string): unknown }) {
  const clashes = ([name]: [string, unknown]) =>
    name === CLASHING_FIELDS_KEY || Object.hasOwn(written, name) || reserved?.fieldOf(name) !== undefined;
  const fields = Object.entries(foreign);
  if (fields.length === 0) return written;
  const clashing = fields.filter(clashes);
  return {
    ...written,
    ...Object.fromEntries(fields.filter((field) => !clashes(field))),
    ...(clashing.length > 0 && { [CLASHING_FIELDS_KEY]: Object.fromEntries(clashing) }),
  } satisfies JsonObject;
}

/** Undoes `withForeign` on what is left of a record once its known fields are read. */
export function restoreForeign(rest: JsonObject): JsonObject {
  if (!isObject(rest[CLASHING_FIELDS_KEY])) return rest;
  const { [CLASHING_FIELDS_KEY]: clashing, ...inPlace } = rest;
  return { ...inPlace, ...(clashing as JsonObject) };
}
