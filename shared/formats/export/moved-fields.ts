// The V3 specification lets a program add fields only under `extensions`. So an export moves RoleForge's to
// `extensions.roleforge.fields`, and an import puts them back before it reads the book or the entry.
import { pick } from 'lodash-es';
import { ownExtension } from '../../lore/extension-fields';
import { isObject, type JsonObject } from '../../lore/json-object';

export function withFieldsMoved(record: JsonObject, names: readonly string[]): JsonObject {
  const moved = names.filter((name) => record[name] !== undefined);
  if (moved.length === 0) return record;
  const roleforge = { ...ownExtension(record.extensions), fields: pick(record, moved) };
  return {
    ...Object.fromEntries(Object.entries(record).filter(([name]) => !moved.includes(name))),
    extensions: { ...(record.extensions as JsonObject), roleforge },
  };
}

export function withFieldsPutBack(record: JsonObject): JsonObject {
  const moved = ownExtension(record.extensions)?.fields;
  if (!isObject(moved)) return record;
  const { extensions, ...others } = record;
  const left = withoutOwnField(extensions as JsonObject, 'fields');
  return { ...moved, ...others, ...(Object.keys(left).length > 0 && { extensions: left }) };
}

/** `extensions` without one field of its `roleforge` record, and without that record if nothing else is in it. */
export function withoutOwnField(extensions: JsonObject, name: string): JsonObject {
  const { roleforge: _, ...others } = extensions;
  const { [name]: _removed, ...own } = ownExtension(extensions) ?? {};
  return Object.keys(own).length > 0 ? { ...others, roleforge: own } : others;
}
