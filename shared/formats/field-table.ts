import { quoted, type Warn } from './report';
import { isRecord, type JsonRecord, plainName, type ValueReader } from './values';

/**
 * For each field, its reader and then the names that files give it, the preferred one first. With no names it goes
 * by its own. A name that starts with `!` holds the opposite, as `!disable` does for `enabled`.
 */
export type FieldSpec<T> = {
  readonly [Field in keyof T]-?: readonly [ValueReader<NonNullable<T[Field]>>, ...string[]];
};

export interface FieldsRead<T> {
  /** Without those that are absent, null or unreadable. */
  readonly fields: { [Field in keyof T]?: NonNullable<T[Field]> };
  /** What was not used: unknown fields, second names for a field, and unreadable values. */
  readonly rest: JsonRecord;
}

interface Spelling {
  readonly field: string;
  readonly reader: ValueReader<unknown>;
  readonly rank: number;
  readonly inverted: boolean;
}

/** Reads the records of one format. */
export class FieldTable<T> {
  readonly #exact = new Map<string, Spelling>();
  readonly #loose = new Map<string, Spelling>();

  /** With `loose` spelling, letter case and separators in a name do not matter. */
  constructor(spec: FieldSpec<T>, spelling: 'exact' | 'loose' = 'loose') {
    for (const [field, [reader, ...names]] of Object.entries<FieldSpec<T>[keyof T]>(spec)) {
      (names.length ? names : [field]).forEach((marked, rank) => {
        const name = marked.replace('!', '');
        const exact = { field, reader, rank, inverted: name !== marked };
        this.#exact.set(name, exact);
        if (spelling === 'loose') this.#loose.set(plainName(name), { ...exact, rank: rank + 0.5 });
      });
    }
  }

  /** The field that a name in a file stands for. */
  fieldOf(name: string): keyof T | undefined {
    return this.#spellingOf(name)?.field as keyof T | undefined;
  }

  read(record: JsonRecord, warn: Warn): FieldsRead<T> {
    const chosen = new Map<string, readonly [string, Spelling]>();
    const unused: string[] = [];
    for (const name of Object.keys(record)) {
      const spelling = this.#spellingOf(name);
      const rival = spelling && chosen.get(spelling.field);
      if (!spelling || (rival && rival[1].rank <= spelling.rank)) {
        unused.push(name);
        continue;
      }
      if (rival) unused.push(rival[0]);
      chosen.set(spelling.field, [name, spelling]);
    }
    const fields: [string, unknown][] = [];
    for (const [name, { field, reader, inverted }] of chosen.values()) {
      const given = record[name];
      if (given === null) continue;
      const value = reader.read(given, (what) => warn(`${quoted(name)} ${what}`));
      if (value !== undefined) fields.push([field, inverted ? !value : value]);
      else if (given !== '') {
        warn(`${quoted(name)} is not ${reader.expects}, so it is kept but not applied`);
        unused.push(name);
      }
    }
    return {
      fields: Object.fromEntries(fields) as FieldsRead<T>['fields'],
      // Unlike assignment, `fromEntries` treats `__proto__` as a name like any other.
      rest: Object.fromEntries(unused.map((name) => [name, record[name]])),
    };
  }

  #spellingOf(name: string): Spelling | undefined {
    return this.#exact.get(name) ?? (this.#loose.size ? this.#loose.get(plainName(name)) : undefined);
  }
}

/** Where an export keeps the unknown fields whose names mean something else in its format. */
export const SET_ASIDE = 'roleforge_foreign';

/** A record to export, with its unknown fields. A field that is written as `undefined` still reserves its name. */
export function withForeign(written: JsonRecord, foreign: JsonRecord, reserved?: { fieldOf(name: string): unknown }) {
  const clashes = ([name]: [string, unknown]) =>
    name === SET_ASIDE || Object.hasOwn(written, name) || reserved?.fieldOf(name) !== undefined;
  const fields = Object.entries(foreign);
  const aside = fields.filter(clashes);
  return {
    ...written,
    ...Object.fromEntries(fields.filter((field) => !clashes(field))),
    ...(aside.length > 0 && { [SET_ASIDE]: Object.fromEntries(aside) }),
  } satisfies JsonRecord;
}

/** Undoes `withForeign` on what is left of a record once its known fields are read. */
export function restoreForeign(rest: JsonRecord): JsonRecord {
  if (!isRecord(rest[SET_ASIDE])) return rest;
  const { [SET_ASIDE]: aside, ...inPlace } = rest;
  return { ...inPlace, ...(aside as JsonRecord) };
}
