// An entry's settings in SillyTavern's terms, which World Info files and character books both use.
import { isEqual, mapValues, pick, union, without } from 'lodash-es';
import { msg } from '../../errors/message';
import { type Entry, type EntryFields, newEntry } from '../../lore/entry';
import type { JsonObject } from '../../lore/json-object';
import { DEFAULT_DEPTH, LOGICS, type NativeEntry, SOURCE_FLAGS, toNativeEntry } from '../../lore/native-entry';
import { ROLES } from '../../lore/position';
import type { PartialEntry } from '../format';
import { quoted, type Warn } from '../import-warnings';
import { defaultsRemover } from './compact-export';
import {
  COMMON_SETTINGS,
  completePosition,
  filterLogic,
  insertionDepth,
  position,
  role,
  updatedPosition,
} from './entry-readers';
import { type FieldsRead, type FieldsStated, FieldTable, restoreForeign } from './field-table';
import { count, flag, identifier } from './value-readers';

/** SillyTavern has no scene or world state. It passes those two flags through unread. */
const ROLEFORGE_SOURCE_FLAGS = { matchScene: 'scene', matchWorldState: 'world_state' } as const;
const SOURCES_BY_FLAG = { ...SOURCE_FLAGS, ...ROLEFORGE_SOURCE_FLAGS };
const FLAG_NAMES = Object.keys(SOURCES_BY_FLAG) as (keyof typeof SOURCES_BY_FLAG)[];

export const NATIVE_SETTINGS = {
  ...COMMON_SETTINGS,
  ...mapValues(SOURCES_BY_FLAG, () => [flag] as const),
  selectiveLogic: [filterLogic(LOGICS)],
  position: [position],
  depth: [insertionDepth],
  role: [role],
  scanDepth: [count],
} as const;

/** Reads settings under any spelling, including those that SillyTavern would ignore. */
export const LOOSE_SETTINGS = new FieldTable(NATIVE_SETTINGS);

export type NativeSettings = ReturnType<typeof LOOSE_SETTINGS.read>['fields'];

type CoreFields = Pick<PartialEntry, 'uid' | 'key' | 'optional_filter' | 'title_memo' | 'content'> &
  Pick<PartialEntry, 'enabled' | 'constant' | 'selective' | 'insertion_order' | 'extensions'>;

export function entryFromNative(
  core: FieldsRead<CoreFields>['fields'],
  settings: NativeSettings,
  rest: JsonObject,
): PartialEntry {
  const { position: given = { place: 'beforeCharacter' }, depth = DEFAULT_DEPTH, role = 'system' } = settings;
  const isAtDepth = given.place === 'depth';
  // SillyTavern keeps the depth and role of an entry that is at another position, for when it is moved back.
  const depthAndRole = isAtDepth
    ? {}
    : { ...(depth !== DEFAULT_DEPTH && { depth }), ...(role !== 'system' && { role: ROLES.indexOf(role) }) };
  // Object.assign is several times faster than spreading for records with this many fields.
  return Object.assign({}, settings, core, {
    depth: settings.scanDepth,
    insertion_position: completePosition(given, depth, role),
    additional_matching_sources: FLAG_NAMES.filter((name) => settings[name]).map((name) => SOURCES_BY_FLAG[name]),
    foreign: { ...depthAndRole, ...restoreForeign(rest) },
  });
}

/** The settings that an entry states, in RoleForge's terms. See `Format.statedFields`. */
export function statedSettings(
  { names, fields }: Pick<FieldsStated<NativeSettings>, 'names' | 'fields'>,
  read: Entry,
  current: Entry,
): Partial<EntryFields> {
  const sameNames = names.filter((name) => name === 'selectiveLogic' || name in COMMON_SETTINGS);
  const sourcesThatAre = (on: boolean) =>
    FLAG_NAMES.filter((name) => names.includes(name) && Boolean(fields[name]) === on).map(
      (name) => SOURCES_BY_FLAG[name],
    );
  const place = names.includes('position') ? (fields.position ?? null) : undefined;
  return Object.assign(pick(read, sameNames), {
    depth: names.includes('scanDepth') ? read.depth : current.depth,
    insertion_position: updatedPosition(current.insertion_position, place, fields.depth, fields.role),
    additional_matching_sources: union(
      without(current.additional_matching_sources, ...sourcesThatAre(false)),
      sourcesThatAre(true),
    ),
  });
}

const withoutDefaults = defaultsRemover(
  pick({ ...toNativeEntry(newEntry(0)), delayUntilRecursion: false }, Object.keys(NATIVE_SETTINGS)),
);

/** Returns a new record of the entry as SillyTavern saves it, and the unknown fields that are not part of that record. */
export function toSavedNativeEntry(entry: Entry, isCompact: boolean): { native: NativeEntry; foreign: JsonObject } {
  // The record is changed in place, because copying so many fields would be most of the cost of a large export.
  const native: Record<string, unknown> = toNativeEntry(entry);
  const { foreign, ...depthAndRole } =
    native.role === null ? takeDepthAndRole(entry.foreign) : { foreign: entry.foreign };
  Object.assign(native, depthAndRole);
  for (const [name, source] of Object.entries(ROLEFORGE_SOURCE_FLAGS)) {
    native[name] = entry.additional_matching_sources.includes(source) || undefined;
  }
  // SillyTavern's editor shows level 1 as a ticked box, and only higher levels as numbers.
  if (entry.delayUntilRecursion <= 1) native.delayUntilRecursion = entry.delayUntilRecursion === 1;
  return { native: isCompact ? withoutDefaults(native) : native, foreign };
}

function takeDepthAndRole(foreign: JsonObject) {
  const { depth, role } = foreign;
  const keepsDepth = depth !== DEFAULT_DEPTH && depth !== undefined && insertionDepth.read(depth, () => {}) === depth;
  const keepsRole = role === 1 || role === 2;
  const others = Object.entries(foreign).filter(
    ([name]) => !(name === 'depth' ? keepsDepth : name === 'role' && keepsRole),
  );
  return {
    depth: keepsDepth ? depth : DEFAULT_DEPTH,
    role: keepsRole ? role : null,
    foreign: Object.fromEntries(others),
  };
}

const DEFAULTS: JsonObject = { ...newEntry(0, {}, 'sillytavern'), depth: DEFAULT_DEPTH, role: 'system' };

/** Warns of settings that are in a place where SillyTavern does not read them, if they would have had an effect. */
export function warnOfIgnored(rest: JsonObject, applied: NativeSettings, warn: Warn): void {
  for (const [name, given] of Object.entries(rest)) {
    const setting = LOOSE_SETTINGS.fieldOf(name);
    if (!setting || setting === 'displayIndex') continue;
    const value = NATIVE_SETTINGS[setting][0].read(given, () => {});
    if (value && !isEqual(value, applied[setting] ?? DEFAULTS[setting])) {
      warn(msg`SillyTavern ignores ${quoted(name)} in this place, so it is kept but not applied`);
    }
  }
}

/** SillyTavern lists a map's integer keys in ascending order and then the others in file order, as JavaScript does. */
export function objectKeyOrder(key: unknown): number {
  const index = identifier.read(key, () => {}) ?? Number.POSITIVE_INFINITY;
  return Math.min(index, 2 ** 32 - 1);
}
