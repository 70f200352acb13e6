import type { Filing } from './filing';
import { FIXED_POSITIONS } from './position';
import type { RequiredCertainty } from './required-certainty';
import type { RuleSet } from './rule-set';

/** How `optional_filter` is read. SillyTavern's files swap 1 and 3: see `LOGICS` in native-entry.ts. */
export const FILTER_LOGIC = { any: 0, all: 1, none: 2, notAll: 3 } as const;
export type FilterLogic = (typeof FILTER_LOGIC)[keyof typeof FILTER_LOGIC];

export const TRIGGERS = ['normal', 'continue', 'impersonate', 'swipe', 'regenerate', 'quiet'] as const;
export type Trigger = (typeof TRIGGERS)[number];

/** Texts that an entry may scan beside the chat, in the order in which they are scanned. */
export const MATCHING_SOURCES = [
  'persona',
  'description',
  'personality',
  'depth_prompt',
  'scenario',
  'creator_notes',
  'scene',
  'world_state',
] as const;
export type MatchingSource = (typeof MATCHING_SOURCES)[number];

/** The programs whose reading of keys, decorators and conditions an entry can follow. `v3` is Character Card V3. */
export const BEHAVIOURS = ['sillytavern', 'v3', 'risuai', 'agnai'] as const;
export type Behaviour = (typeof BEHAVIOURS)[number];

export interface CharacterFilter {
  /** Avatar file names without their extension. */
  readonly names: readonly string[];
  /** SillyTavern's tag ids. */
  readonly tags: readonly string[];
  readonly isExclude: boolean;
}

/** A `null` setting is unstated: the book, and then its rule set, decides. */
export interface Entry extends Filing {
  /** Unique within its book. */
  readonly uid: number;
  /** Plain text or `/pattern/flags`. */
  readonly key: readonly string[];
  /** SillyTavern's secondary keys. They apply only while `selective` is on. */
  readonly optional_filter: readonly string[];
  readonly title_memo: string;
  readonly content: string;
  readonly enabled: boolean;
  readonly constant: boolean;
  readonly vectorized: boolean;
  readonly selective: boolean;
  readonly selectiveLogic: FilterLogic;
  /** A higher order is later in the prompt, and is charged to the budget earlier. */
  readonly insertion_order: number;
  /** See `parsePosition`. */
  readonly insertion_position: string;
  readonly outletName: string;
  /** SillyTavern's "Prevent further recursion": this entry's text triggers no other entry. */
  readonly preventRecursion: boolean;
  /** SillyTavern's "Non-recursable": no other entry's text triggers this one. */
  readonly excludeRecursion: boolean;
  /** The recursion level from which the entry may activate; 0 for no delay. */
  readonly delayUntilRecursion: number;
  /** The uids of the only entries that this entry's text may trigger, all in its own book. `null` for any entry. */
  readonly wakes: readonly number[] | null;
  readonly probability: number;
  readonly useProbability: boolean;
  /** How many messages back to scan. The depth of insertion is part of `insertion_position`. */
  readonly depth: number | null;
  readonly caseSensitive: boolean | null;
  readonly matchWholeWords: boolean | null;
  /** The names of the entry's inclusion groups, separated by commas. */
  readonly group: string;
  readonly groupOverride: boolean;
  readonly groupWeight: number;
  readonly useGroupScoring: boolean | null;
  /** Once any member of this entry's groups is in, that whole group stays out for this long. The longest counts. */
  readonly groupCooldown: number;
  readonly automationId: string;
  readonly sticky: number;
  readonly cooldown: number;
  readonly delay: number;
  readonly ignoreBudget: boolean;
  /** The generation types in which the entry may activate; empty for all. */
  readonly triggers: readonly Trigger[];
  readonly additional_matching_sources: readonly MatchingSource[];
  readonly characterFilter: CharacterFilter;
  /** The entry stays out of the prompt until a fragment that is linked to it has been deciphered this far. */
  readonly requiredCertainty: RequiredCertainty | null;
  /** Set by an import, and otherwise `sillytavern`, which adds nothing to the book's rule set. */
  readonly behavesAs: Behaviour;
  /** The entry's row in the author's custom order. It has no effect on the prompt. */
  readonly displayIndex: number;
  /** No change that a model made applies to a locked entry. Its author can still edit it. */
  readonly locked: boolean;
  readonly extensions: Readonly<Record<string, unknown>>;
  /** Fields of an imported file that RoleForge does not model, kept for export. */
  readonly foreign: Readonly<Record<string, unknown>>;
}

export type EntryFields = Omit<Entry, 'uid'>;

const DEFAULT_GROUP_WEIGHT: Readonly<Record<RuleSet, number>> = { sillytavern: 100, roleforge: 50 };

/** Builds an entry, with defaults for the fields that are not given. */
export function newEntry(uid: number, fields: Partial<EntryFields> = {}, rules: RuleSet = 'roleforge'): Entry {
  return {
    uid,
    key: fields.key ?? [],
    optional_filter: fields.optional_filter ?? [],
    title_memo: fields.title_memo ?? '',
    content: fields.content ?? '',
    enabled: fields.enabled ?? true,
    constant: fields.constant ?? false,
    vectorized: fields.vectorized ?? false,
    selective: fields.selective ?? false,
    selectiveLogic: fields.selectiveLogic ?? FILTER_LOGIC.any,
    insertion_order: fields.insertion_order ?? 100,
    insertion_position: fields.insertion_position ?? FIXED_POSITIONS.beforeCharacter,
    outletName: fields.outletName ?? '',
    preventRecursion: fields.preventRecursion ?? false,
    excludeRecursion: fields.excludeRecursion ?? false,
    delayUntilRecursion: fields.delayUntilRecursion ?? 0,
    probability: fields.probability ?? 100,
    useProbability: fields.useProbability ?? false,
    depth: fields.depth ?? null,
    caseSensitive: fields.caseSensitive ?? null,
    matchWholeWords: fields.matchWholeWords ?? null,
    group: fields.group ?? '',
    groupOverride: fields.groupOverride ?? false,
    groupWeight: fields.groupWeight ?? DEFAULT_GROUP_WEIGHT[rules],
    useGroupScoring: fields.useGroupScoring ?? null,
    automationId: fields.automationId ?? '',
    sticky: fields.sticky ?? 0,
    cooldown: fields.cooldown ?? 0,
    delay: fields.delay ?? 0,
    ignoreBudget: fields.ignoreBudget ?? false,
    triggers: fields.triggers ?? [],
    additional_matching_sources: fields.additional_matching_sources ?? [],
    characterFilter: fields.characterFilter ?? { names: [], tags: [], isExclude: false },
    displayIndex: fields.displayIndex ?? uid,
    folder: fields.folder ?? '',
    tags: fields.tags ?? [],
    locked: fields.locked ?? false,
    groupCooldown: fields.groupCooldown ?? 0,
    wakes: fields.wakes ?? null,
    requiredCertainty: fields.requiredCertainty ?? null,
    behavesAs: fields.behavesAs ?? 'sillytavern',
    extensions: fields.extensions ?? {},
    foreign: fields.foreign ?? {},
  };
}

/** What to call an entry in a list: its title, else its keys, else its number. */
export function entryTitle(entry: Pick<Entry, 'uid' | 'key' | 'title_memo'>): string {
  return entry.title_memo.trim() || entry.key.join(', ').trim() || `#${entry.uid}`;
}

/** The names of an entry's inclusion groups, each once. */
export function groupsOf({ group }: Pick<Entry, 'group'>): string[] {
  return [...new Set(group.split(',').flatMap((name) => name.trim() || []))];
}
