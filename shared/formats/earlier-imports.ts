// A stored book does not know its file. It does keep the fields that were not read, and those tell which program it came
// from, and what it would do there.
import { isEqual, noop, pick, pickBy, uniq } from 'lodash-es';
import { inEnglish, type Translatable } from '../errors/message';
import type { BookContent, BookSettings } from '../lore/book';
import { type Entry, type EntryFields, newEntry } from '../lore/entry';
import { isObject, type JsonObject } from '../lore/json-object';
import { toNativeEntry } from '../lore/native-entry';
import { FORMAT_NAMES, type Format, hasAny } from './format';
import { readHeader } from './mapping/book-header';
import { LOOSE_SETTINGS } from './mapping/native-settings';
import { agnai } from './programs/agnai';
import { aiDungeon } from './programs/ai-dungeon';
import { chubCard } from './programs/chub';
import { janitorAi } from './programs/janitorai';
import { koboldAi } from './programs/koboldai';
import { marinara } from './programs/marinara';
import { novelAi } from './programs/novelai';
import { hasRisuFields, RISU_ROW_MODES } from './programs/risuai/card';
import { risuAi } from './programs/risuai/lorebook';
import { roleCall } from './programs/rolecall';
import { tavernHelper } from './programs/tavern-helper';
import { describeDifferences, fieldsReadDifferently } from './report/differences';

interface Origin {
  readonly format: Format;
  /** The program's name, where it is not the format's. */
  readonly program?: string;
  /** Goes by fields that the program's own reading would have used up, so a book that has that reading has no origin. */
  isOf(entry: Entry, book: BookContent): boolean;
  /** The fields that were read, under the file's names. The unread ones are added to them. */
  fileFields(entry: Entry): JsonObject;
  /** Fields that were read with another program's meaning. */
  readonly misread?: readonly (keyof EntryFields)[];
}

const holds = (value: unknown, ...names: string[]) => isObject(value) && hasAny(value, ...names);

/** `depth`, `role` and `displayIndex` are left over in SillyTavern's own books too. */
const isUnappliedSetting = (name: string) =>
  ![undefined, 'depth', 'role', 'displayIndex'].includes(LOOSE_SETTINGS.fieldOf(name));

const cardFields = (entry: Entry): JsonObject => ({
  ...pick(entry, 'content', 'constant', 'selective', 'insertion_order', 'extensions'),
  keys: entry.key,
  secondary_keys: entry.optional_filter,
  enabled: true,
});

/** Tried in order. The last two read any entry of a card. */
const ORIGINS: readonly Origin[] = [
  {
    format: tavernHelper,
    isOf: ({ foreign }) => holds(foreign.strategy, 'type', 'keys') || holds(foreign.position, 'type'),
    fileFields: (entry) => pick(entry, 'content'),
  },
  {
    format: roleCall,
    isOf: ({ foreign }) => holds(foreign.triggers, 'primary') && holds(foreign.injection, 'position'),
    fileFields: (entry) => pick(entry, 'content', 'constant', 'probability'),
  },
  {
    format: marinara,
    isOf: ({ foreign }) => hasAny(foreign, 'lorebookId') && typeof foreign.selectiveLogic === 'string',
    fileFields: (entry) => ({
      ...pick(entry, 'content', 'constant', 'selective', 'caseSensitive', 'excludeRecursion'),
      ...pick(toNativeEntry(entry), 'position', 'depth', 'role'),
      keys: entry.key,
      secondaryKeys: entry.optional_filter,
      order: entry.insertion_order,
    }),
    misread: ['key', 'optional_filter', 'insertion_position'],
  },
  {
    format: janitorAi,
    isOf: ({ foreign }) => hasAny(foreign, 'minMessages', 'inclusionGroupRaw'),
    fileFields: (entry) => ({ ...pick(entry, 'content', 'key'), keysecondary: entry.optional_filter }),
  },
  {
    format: novelAi,
    isOf: ({ foreign }) => hasAny(foreign, 'nonStoryActivatable') || holds(foreign.contextConfig, 'suffix'),
    fileFields: ({ key, content, insertion_order }) => ({
      keys: key,
      text: content,
      enabled: true,
      'contextConfig.budgetPriority': insertion_order,
    }),
  },
  {
    format: aiDungeon,
    isOf: ({ foreign }) => hasAny(foreign, 'type') && hasAny(foreign, 'useForCharacterCreation', 'isSelected'),
    fileFields: ({ key, content }) => ({ keys: key, value: content }),
  },
  {
    format: koboldAi,
    isOf: ({ foreign, matchWholeWords }) => matchWholeWords === null && hasAny(foreign, 'keyanti', 'manual_text'),
    fileFields: (entry) => pick(entry, 'key', 'content'),
  },
  {
    format: agnai,
    isOf: ({ foreign }, book) => book.foreign.kind === 'memory' && hasAny(foreign, 'priority'),
    fileFields: ({ key, content, insertion_order }) => ({ keywords: key, entry: content, weight: insertion_order }),
  },
  {
    format: chubCard,
    program: FORMAT_NAMES.risuai,
    isOf: ({ extensions }, book) => hasRisuFields({ extensions }) || hasRisuFields(book.foreign),
    fileFields: cardFields,
  },
  {
    format: risuAi,
    isOf: ({ foreign }) => RISU_ROW_MODES.includes(foreign.mode) || hasAny(foreign, 'bookVersion', 'extentions'),
    fileFields: (entry) => ({
      ...pick(entry, 'key', 'content', 'selective'),
      comment: entry.title_memo,
      secondkey: entry.optional_filter,
      activationPercent: entry.probability,
    }),
  },
  {
    format: chubCard,
    isOf: ({ extensions }) => Object.keys(extensions).some(isUnappliedSetting),
    fileFields: cardFields,
  },
  {
    format: chubCard,
    program: 'Character Card V3',
    isOf: ({ content, foreign }) => content.startsWith('@@') || Object.keys(foreign).some(isUnappliedSetting),
    fileFields: cardFields,
  },
];

/** SillyTavern sets `use_regex` on every entry of a card, and which program wrote the card can no longer be told. */
function asInFile(entry: Entry, { fileFields }: Origin): JsonObject {
  const { use_regex: _, ...unread } = entry.foreign;
  return { ...fileFields(entry), ...unread };
}

/** Marinara Engine's own fields were stored inside `lorebook`. */
const headerOf = ({ foreign: { lorebook, ...others }, dormantSettings }: BookContent) => ({
  ...dormantSettings,
  ...others,
  ...(isObject(lorebook) && lorebook),
});

/** A field that its owner has edited since no longer has the value that SillyTavern's reading gives it, and stays. */
function readAtHome(entries: readonly Entry[], origin: Origin, header: JsonObject): [number, Entry][] {
  const { format, misread = [] } = origin;
  const records = entries.map((entry) => asInFile(entry, origin));
  const [readHome, readAsHost] = [format, format.asSillyTavern].map((one) => one?.entryReader(header, records));
  return entries.flatMap((entry, index) => {
    const record = records[index] as JsonObject;
    if (format.isEntry?.(record) === false) return [];
    const [home, host] = [readHome, readAsHost].map((read) =>
      newEntry(entry.uid, read?.(record, noop, index) ?? pick(entry, 'content'), 'sillytavern'),
    ) as [Entry, Entry];
    const unedited = fieldsReadDifferently(home, host).filter((field) => isEqual(entry[field], host[field]));
    const stillUnread = (part: 'foreign' | 'extensions') => pickBy(home[part], (_, name) => hasAny(entry[part], name));
    const unread = { foreign: stillUnread('foreign'), extensions: stillUnread('extensions') };
    return [[entry.uid, { ...entry, ...pick(home, [...unedited, ...misread]), ...unread }]];
  });
}

/** The program's settings, where the book has none of its own. */
function settingsAtHome({ settings, entries }: BookContent, origin: Origin, header: JsonObject): BookSettings {
  const records = entries.map((entry) => asInFile(entry, origin));
  const atHome = (origin.format.readHeader ?? readHeader)(header, noop, records).settings;
  return { ...settings, ...pickBy(atHome, (_, name) => settings[name as keyof BookSettings] === null) };
}

export interface BookAtHome {
  readonly programs: string[];
  readonly differences: Translatable[];
  readonly settings: BookSettings;
  /** Only those that change. */
  readonly entries: Entry[];
}

/** What a stored book would be if it had been read as its own program does. `undefined` if no prompt would change. */
export function bookAtHome(book: BookContent): BookAtHome | undefined {
  if (book.settings.rules !== 'sillytavern') return undefined;
  const byOrigin = new Map<Origin, Entry[]>();
  for (const entry of book.entries) {
    const origin = entry.behavesAs === 'sillytavern' && ORIGINS.find(({ isOf }) => isOf(entry, book));
    if (origin && !byOrigin.get(origin)?.push(entry)) byOrigin.set(origin, [entry]);
  }
  const [main] = [...byOrigin].find(([, entries]) => entries.length * 2 > book.entries.length) ?? [];
  const header = headerOf(book);
  const changed = new Map([...byOrigin].flatMap(([origin, entries]) => readAtHome(entries, origin, header)));
  const settings = main ? settingsAtHome(book, main, header) : book.settings;
  const entries = book.entries.map((entry) => changed.get(entry.uid) ?? entry);
  const differences = describeDifferences({ settings, entries }, book);
  if (differences.length === 0) return undefined;
  const programs = uniq(
    [...byOrigin.keys()].map(({ format, program }) => program ?? inEnglish(FORMAT_NAMES[format.id])),
  );
  return { programs, differences, settings, entries: [...changed.values()] };
}
