// JanitorAI's lorebooks: a list of entries, on its own or as the text of a script.
import { omit } from 'lodash-es';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import type { JsonObject } from '../../lore/json-object';
import { type Format, hasAny, type PartialEntry, type RawBook } from '../format';
import type { Warn } from '../import-warnings';
import { parseJson } from '../json/parse-json';
import type { LoosePosition } from '../mapping/entry-readers';
import { FieldTable } from '../mapping/field-table';
import { entryFromHostTerms, statedInHostTerms } from '../mapping/host-terms';
import { NATIVE_SETTINGS } from '../mapping/native-settings';
import { commaText, count, flag, keyText, number, record, text } from '../mapping/value-readers';

/** An entry that was pasted into JanitorAI from SillyTavern keeps that program's settings, so they are read too. */
const FIELDS = new FieldTable({
  ...NATIVE_SETTINGS,
  title_memo: [text, 'name', 'comment', 'title'],
  content: [text],
  key: [keyText, 'key', 'keysRaw', 'keywordsRaw'],
  optional_filter: [keyText, 'keysecondary', 'keysecondaryRaw'],
  enabled: [flag, 'enabled', '!disable'],
  constant: [flag],
  selective: [flag],
  insertion_order: [number, 'insertion_order', 'order'],
  delay: [count, 'minMessages', 'delay'],
  group: [commaText, 'inclusionGroupRaw', 'inclusionGroup', 'group'],
  groupOverride: [flag, 'prioritizeInclusion', 'groupOverride'],
  useGroupScoring: [flag, 'keyMatchPriority', 'useGroupScoring'],
  folder: [text, 'category'],
  tags: [keyText],
  extensions: [record],
});

/** Fields that hold the same thing as another, or that say it where the other is empty. */
const TWINS = ['key', 'keysRaw', 'keywordsRaw', 'keysecondary', 'keysecondaryRaw', 'name', 'comment'];
const GROUP_NAMES = ['inclusionGroupRaw', 'inclusionGroup', 'group'];
const OWN_NAMES = ['keysRaw', 'keywordsRaw', 'inclusionGroupRaw', 'keyMatchPriority', 'minMessages', 'activationMode'];

export const janitorAi: Format = {
  id: 'janitorai',
  findBook,
  // JanitorAI writes a list. A map with its fields is a book that SillyTavern or RoleForge has saved since.
  matchesEntry: (entry, isInList) =>
    hasAny(entry, 'key', 'keysRaw') &&
    hasAny(entry, ...OWN_NAMES) &&
    !hasAny(entry, 'title_memo') &&
    (isInList || !hasAny(entry, 'disable')),
  entryReader: () => readEntry,
  statedFields(entry, read, current) {
    const { names, fields } = FIELDS.stated(inHostTerms(entry));
    const emptied = [...TWINS, ...GROUP_NAMES].flatMap((name) => (hasAny(entry, name) && FIELDS.fieldOf(name)) || []);
    return statedInHostTerms({ names: [...names, ...emptied], fields }, read, current);
  },
  knownFields: {
    entry: {
      uid: true,
      comment: true,
      identifier: true,
      depth: true,
      role: true,
      // `priority` is the entry's place in the list, from which JanitorAI works out `insertion_order`.
      priority: true,
      activationScript: true,
      activationMode: (mode) => mode === 'standard',
      'extensions._depth': true,
    },
  },
};

function findBook({ script, title, name = title, description = '', entries }: JsonObject): RawBook | undefined {
  if (typeof script !== 'string' || entries) return undefined;
  if (/^\s*\[\s*\{\s*"/.test(script)) {
    return { header: { name: name ?? '', description }, entries: parseJson(script, () => {}) };
  }
  if (!/\bcontext\.(character|chat)\b/.test(script)) return undefined;
  throw new Refusal(
    'unreadable',
    msg`The file is a JanitorAI script in JavaScript, not a lorebook, and cannot be run.`,
  );
}

const isBlank = (value: unknown) => [value].flat().every((part) => typeof part === 'string' && part.trim() === '');

function placeOf({ placement, placementPosition }: JsonObject): LoosePosition['place'] | undefined {
  const isBefore = typeof placementPosition === 'string' && placementPosition.startsWith('before');
  if (typeof placement !== 'string') return undefined;
  if (placement.startsWith('example')) return isBefore ? 'beforeExamples' : 'afterExamples';
  if (placement === 'scenario') return 'afterCharacter';
  if (placement === 'personality' || placement === 'default') return isBefore ? 'beforeCharacter' : 'afterCharacter';
  return undefined;
}

/** Leaves out empty twins, and puts the placement and the depth into SillyTavern's terms. */
function inHostTerms(entry: JsonObject): JsonObject {
  const empty = [...TWINS, ...GROUP_NAMES].filter((name) => isBlank(entry[name]));
  const place = placeOf(entry);
  const fields = Object.entries(entry).filter(([name]) => !empty.includes(name));
  const kept = Object.fromEntries(fields.filter(([name]) => !place || !name.startsWith('placement')));
  const { depth, ...others } = place ? { ...kept, position: place } : kept;
  // JanitorAI's `depth` is how many messages are scanned. Beside a position of SillyTavern's it is that program's.
  if (depth === undefined) return others;
  return !place && hasAny(entry, 'position') ? kept : { ...others, scanDepth: depth };
}

function readEntry(entry: JsonObject, warn: Warn): PartialEntry {
  const { fields, rest } = FIELDS.read(inHostTerms(entry), warn);
  const [key = [], optional_filter = []] = [fields.key, fields.optional_filter].map((keys) =>
    keys?.filter((one) => one.trim()),
  );
  if (typeof entry.activationScript === 'string' && entry.activationScript.trim()) {
    warn(msg`An entry's activation script is kept but not run, so its keys alone decide`);
  }
  if (entry.placement === 'personality' || entry.placement === 'scenario')
    warn(
      msg`A text that JanitorAI puts in the personality or the scenario stands beside the character definitions here`,
    );
  const repeats = Object.keys(rest).filter((name) => name !== 'comment' && isRepeat(name, fields));
  return entryFromHostTerms(
    { selective: optional_filter.length > 0, ...fields, key, optional_filter },
    omit(rest, repeats),
  );
}

/** Whether a name is a second one for a field that was read. */
function isRepeat(name: string, fields: object): boolean {
  const field = FIELDS.fieldOf(name);
  return field !== undefined && field in fields;
}
