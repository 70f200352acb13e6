import { isObject, type JsonObject } from '../../lore/json-object';

/** Lets a `FieldTable` read a format that sorts its fields into groups, by names such as `timing.sticky`. */
export class FieldGroups {
  readonly #groups: ReadonlySet<string>;

  /** A group inside another is given by its path, as `strategy.keys_secondary`. */
  constructor(...groups: string[]) {
    this.#groups = new Set(groups);
  }

  flatten(record: JsonObject): JsonObject {
    return Object.fromEntries(this.#pathsIn(record, ''));
  }

  /** Puts flattened fields back into their groups, so that unread ones are kept as the file had them. */
  nest(flat: JsonObject): JsonObject {
    let fields = Object.entries(flat);
    for (const group of [...this.#groups].sort().reverse()) {
      const isInside = ([path]: [string, unknown]) => path.startsWith(`${group}.`);
      const inside = fields.filter(isInside).map(([path, value]) => [path.slice(group.length + 1), value]);
      if (inside.length > 0)
        fields = [...fields.filter((field) => !isInside(field)), [group, Object.fromEntries(inside)]];
    }
    return Object.fromEntries(fields);
  }

  #pathsIn(record: JsonObject, prefix: string): [string, unknown][] {
    return Object.entries(record).flatMap(([name, value]): [string, unknown][] => {
      const path = prefix + name;
      return this.#groups.has(path) && isObject(value) ? this.#pathsIn(value, `${path}.`) : [[path, value]];
    });
  }
}
