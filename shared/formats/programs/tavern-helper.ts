// The entries of Tavern Helper (JS-Slash-Runner), as its scripts save them: nested, or flat as in its older functions.

import { msg } from '../../errors/message';
import { isObject, type JsonObject } from '../../lore/json-object';
import { LOGICS } from '../../lore/native-entry';
import type { Position } from '../../lore/position';
import { type Format, hasAny, type PartialEntry } from '../format';
import type { Warn } from '../import-warnings';
import { filterLogic, type LoosePosition } from '../mapping/entry-readers';
import { FieldTable } from '../mapping/field-table';
import { entryFromHostTerms, statedInHostTerms } from '../mapping/host-terms';
import { NATIVE_SETTINGS, objectKeyOrder } from '../mapping/native-settings';
import { FieldGroups } from '../mapping/nested-fields';
import { choice, flag, identifier, keyList, number, text, type ValueReader } from '../mapping/value-readers';

const PLACES: Readonly<Record<string, Position['place']>> = {
  before_character_definition: 'beforeCharacter',
  after_character_definition: 'afterCharacter',
  before_example_messages: 'beforeExamples',
  after_example_messages: 'afterExamples',
  before_author_note: 'noteTop',
  after_author_note: 'noteBottom',
  at_depth: 'depth',
  at_depth_as_system: 'depth',
  at_depth_as_user: 'depth',
  at_depth_as_assistant: 'depth',
  outlet: 'outlet',
};
const place = choice<Position['place']>(msg`a position`, [], PLACES);

const position: ValueReader<LoosePosition> = {
  expects: place.expects,
  read(value, warn) {
    const named = place.read(value, warn);
    return named && { place: named };
  },
};

/** A script holds a regex key as a `RegExp`, which `JSON.stringify` writes as `{}`. */
const keys: ValueReader<string[]> = {
  expects: keyList.expects,
  read(value, warn) {
    if (!Array.isArray(value) || !value.some(isObject)) return keyList.read(value, warn);
    warn(msg`lacks a regex key that the script which wrote the file saved as “{}”`);
    return keyList.read(
      value.filter((key) => !isObject(key)),
      warn,
    );
  },
};

const STRATEGIES = { constant: 'constant', selective: 'selective', vectorized: 'vectorized' } as const;

const GROUPS = new FieldGroups('strategy', 'strategy.keys_secondary', 'position', 'recursion', 'effect');

const alsoAt = <Name extends keyof typeof NATIVE_SETTINGS>(name: Name, path: string) =>
  [NATIVE_SETTINGS[name][0] as (typeof NATIVE_SETTINGS)[Name][0], path, name] as const;

const FIELDS = new FieldTable({
  ...NATIVE_SETTINGS,
  uid: [identifier],
  title_memo: [text, 'name', 'comment'],
  content: [text],
  enabled: [flag],
  strategy: [choice(msg`a strategy`, [], STRATEGIES), 'strategy.type', 'type'],
  key: [keys, 'strategy.keys', 'keys'],
  optional_filter: [keys, 'strategy.keys_secondary.keys', 'filters'],
  selectiveLogic: [filterLogic(LOGICS), 'strategy.keys_secondary.logic', 'logic'],
  position: [position, 'position.type', 'position'],
  insertion_order: [number, 'position.order', 'order'],
  scanDepth: alsoAt('scanDepth', 'strategy.scan_depth'),
  role: alsoAt('role', 'position.role'),
  depth: alsoAt('depth', 'position.depth'),
  excludeRecursion: alsoAt('excludeRecursion', 'recursion.prevent_incoming'),
  preventRecursion: alsoAt('preventRecursion', 'recursion.prevent_outgoing'),
  delayUntilRecursion: alsoAt('delayUntilRecursion', 'recursion.delay_until'),
  sticky: alsoAt('sticky', 'effect.sticky'),
  cooldown: alsoAt('cooldown', 'effect.cooldown'),
  delay: alsoAt('delay', 'effect.delay'),
  groupOverride: alsoAt('groupOverride', 'group_prioritized'),
});

export const tavernHelper: Format = {
  id: 'tavern_helper',
  matchesEntry,
  entryReader: () => readEntry,
  statedFields(entry, read, current) {
    const stated = FIELDS.stated(flatten(entry));
    const kind = stated.names.includes('strategy') ? (['constant', 'selective', 'vectorized'] as const) : [];
    return statedInHostTerms(stated, read, current, kind);
  },
  // Scripts keep their own data in `extra`. `depth` and `role` are left over where the entry is not at a depth.
  knownFields: { entry: { extra: true, depth: true, role: true } },
  sortKey: (entry, index) => objectKeyOrder(entry.uid ?? index),
};

function matchesEntry(entry: JsonObject): boolean {
  if (hasAny(entry, 'key') || !hasAny(entry, 'content')) return false;
  const where = isObject(entry.position) ? entry.position.type : entry.position;
  return (
    (isObject(entry.strategy) && hasAny(entry.strategy, 'type', 'keys')) ||
    (typeof where === 'string' && Object.hasOwn(PLACES, where) && (isObject(entry.position) || hasAny(entry, 'type')))
  );
}

/** The flat entries name the role in the position. */
function flatten(entry: JsonObject): JsonObject {
  const role = typeof entry.position === 'string' && /^at_depth_as_(\w+)$/.exec(entry.position)?.[1];
  const flat = GROUPS.flatten(role ? { ...entry, role } : entry);
  const unstated = Object.keys(flat).filter((name) => flat[name] === 'same_as_global' && name !== 'content');
  return { ...flat, ...Object.fromEntries(unstated.map((name) => [name, null])) };
}

function readEntry(entry: JsonObject, warn: Warn, index: number): PartialEntry {
  const { fields, rest } = FIELDS.read(flatten(entry), warn);
  const { strategy = 'constant', ...stated } = fields;
  if (!fields.strategy) warn(msg`An entry that states no strategy is constant, as in Tavern Helper`);
  const kind = {
    constant: strategy === 'constant',
    selective: strategy === 'selective',
    vectorized: strategy === 'vectorized',
  };
  return entryFromHostTerms(
    { position: { place: 'depth' }, displayIndex: index, ...stated, ...kind },
    GROUPS.nest(rest),
  );
}
