import { isEmpty, isEqual, union } from 'lodash-es';
import { isObject, type JsonObject } from '../lore/json-object';

/** A file may have fields named `__proto__` or `constructor`, so fields are read and written through a map. */
const fieldsOf = (value: unknown) => new Map(isObject(value) ? Object.entries(value) : []);

/**
 * Returns `target` with whatever differs between `before` and `after`. Every other field keeps its value and its place.
 * `undefined` stands for a missing field, and a list counts as one value.
 */
export function withChanges<Value>(target: Value, before: unknown, after: unknown): Value {
  if (isEqual(before, after)) return target;
  const isRemovedObject = after === undefined && isObject(before);
  if (!isObject(target) || !(isObject(after) || isRemovedObject)) return after as Value;
  const [fields, old, next] = [fieldsOf(target), fieldsOf(before), fieldsOf(after)];
  for (const name of union([...old.keys()], [...next.keys()])) {
    const value = withChanges(fields.get(name), old.get(name), next.get(name));
    if (value === undefined) fields.delete(name);
    else fields.set(name, value);
  }
  const changed = Object.fromEntries(fields);
  return (isRemovedObject && isEmpty(changed) ? undefined : changed) as Value;
}

/** As `withChanges`, for an object that others hold on to: it and its nested objects are changed in place. */
export function assignChanges(target: JsonObject, before: unknown, after: unknown): void {
  const [fields, old, next] = [fieldsOf(target), fieldsOf(before), fieldsOf(after)];
  for (const name of union([...old.keys()], [...next.keys()])) {
    const [held, value] = [fields.get(name), next.get(name)];
    if (isEqual(old.get(name), value)) continue;
    if (isObject(held) && isObject(value)) assignChanges(held, old.get(name), value);
    else if (value === undefined) Reflect.deleteProperty(target, name);
    else {
      const descriptor = { value: structuredClone(value), writable: true, enumerable: true, configurable: true };
      Object.defineProperty(target, name, descriptor);
    }
  }
}

/** Whether `current` has a third value for something that differs between `before` and `after`. */
export function conflictsWith(current: unknown, before: unknown, after: unknown): boolean {
  if (isEqual(before, after) || isEqual(current, before) || isEqual(current, after)) return false;
  if (!isObject(current) || ![before, after].every((side) => side === undefined || isObject(side))) return true;
  const [fields, old, next] = [fieldsOf(current), fieldsOf(before), fieldsOf(after)];
  return [...old.keys(), ...next.keys()].some((name) => conflictsWith(fields.get(name), old.get(name), next.get(name)));
}
