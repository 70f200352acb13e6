// What SillyTavern has no field for is kept in `extensions.roleforge`, of an entry or of a book. SillyTavern's editor
// leaves `extensions` as it is, and copies an entry's into a character's card and back.

import { isObject, type JsonObject } from './json-object';

export type Extensions = JsonObject;

/** For each field: whether a value is valid and differs from the default. Only such values are read and written. */
export type FieldTests<Fields> = { readonly [Name in keyof Fields]-?: (value: unknown) => boolean };

export const isOn = (value: unknown): boolean => value === true;
export const isText = (value: unknown): boolean => typeof value === 'string' && value !== '';
export const isTextList = (value: unknown): boolean =>
  Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'string');

/** The record under `roleforge`, if `extensions` has one. A file may hold anything in either place. */
export function ownExtension(extensions: unknown): Extensions | undefined {
  return isObject(extensions) && isObject(extensions.roleforge) ? extensions.roleforge : undefined;
}

/** The fields of `values` that pass their tests. */
export function fieldsInUse<Fields>(values: object | undefined, tests: FieldTests<Fields>): Partial<Fields> {
  const inUse: Partial<Fields> = {};
  for (const name in tests) {
    const value = (values as Partial<Fields> | undefined)?.[name];
    if (tests[name](value)) inUse[name] = value;
  }
  return inUse;
}

/** `extensions` without the fields that `fieldsInUse` reads. Any other value there stays, such as a newer release's. */
export function withoutFields<Fields>(extensions: Extensions, tests: FieldTests<Fields>): Extensions {
  const own = ownExtension(extensions);
  const read = fieldsInUse(own, tests);
  if (!own || Object.keys(read).length === 0) return extensions;
  const unread = Object.entries(own).filter(([name]) => !Object.hasOwn(read, name));
  const { roleforge: _, ...others } = extensions;
  return unread.length > 0 ? { ...extensions, roleforge: Object.fromEntries(unread) } : others;
}

/** `extensions` with the fields of `values` that are in use. With none, it is returned as it is. */
export function withExtensionFields<Fields>(
  extensions: Extensions,
  values: object,
  tests: FieldTests<Fields>,
): Extensions {
  const inUse = fieldsInUse(values, tests);
  if (Object.keys(inUse).length === 0) return extensions;
  return { ...(isObject(extensions) && extensions), roleforge: { ...ownExtension(extensions), ...inUse } };
}
