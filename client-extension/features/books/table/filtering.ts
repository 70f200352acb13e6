import { escapeRegExp, partition, uniq } from 'lodash-es';
import { readPattern } from '../../../../shared/engine/keys/pattern';
import type { Entry } from '../../../../shared/lore/entry';
import { getEntryStrategy, type Strategy } from '../../../../shared/lore/strategy';

const STATES = {
  enabled: (entry) => entry.enabled,
  disabled: (entry) => !entry.enabled,
  timed: (entry) => entry.sticky > 0 || entry.cooldown > 0 || entry.delay > 0,
  chancy: (entry) => entry.useProbability && entry.probability < 100,
  keyless: (entry) => entry.key.length === 0,
  empty: (entry) => entry.content.trim() === '',
  broken: (entry) => [...entry.key, ...entry.optional_filter].some((key) => readPattern(key).kind === 'broken'),
} satisfies Record<string, (entry: Entry) => boolean>;
export type State = keyof typeof STATES;

export interface Filter {
  readonly strategy?: Strategy;
  /** Empty for the entries that are in no group. */
  readonly group?: string;
  readonly state?: State;
}

export const NO_FILTER: Filter = {};

export const groupsOf = (entry: Entry): string[] => entry.group.split(',').flatMap((name) => name.trim() || []);

function isIn(group: string, entry: Entry): boolean {
  const groups = groupsOf(entry);
  return group === '' ? groups.length === 0 : groups.includes(group);
}

export function filtered<Row extends Entry>(entries: readonly Row[], { strategy, group, state }: Filter): Row[] {
  return entries.filter(
    (entry) =>
      (strategy === undefined || getEntryStrategy(entry) === strategy) &&
      (group === undefined || isIn(group, entry)) &&
      (state === undefined || STATES[state](entry)),
  );
}

/** The words of a query. What stands in double quotes is one word. */
export function searchWords(query: string): string[] {
  return [...query.matchAll(/"([^"]+)"?|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
}

/** Finds any of the words, in any letter case and however their accents are encoded. No index has to be built first. */
export function anyOf(...words: readonly string[]): RegExp {
  const spellings = uniq(words.flatMap((word) => [word.normalize('NFC'), word.normalize('NFD')]));
  return new RegExp(`(${spellings.map(escapeRegExp).join('|')})`, 'i');
}

const nameOf = ({ title_memo, key, uid }: Entry): string => `${title_memo}\n${key.join('\n')}\n#${uid}`;

function holds(entry: Entry, word: RegExp): boolean {
  if (word.test(entry.content) || word.test(nameOf(entry))) return true;
  return word.test(`${entry.group}\n${entry.outletName}\n${entry.automationId}\n${entry.optional_filter.join('\n')}`);
}

/** The entries that hold every word, in any of their texts. */
export function found<Row extends Entry>(entries: readonly Row[], words: readonly string[]): readonly Row[] {
  const patterns = words.map((word) => anyOf(word));
  return entries.filter((entry) => patterns.every((word) => holds(entry, word)));
}

/** The entry that is about a thing comes before those that mention it. */
export function namedFirst<Row extends Entry>(entries: readonly Row[], words: readonly string[]): Row[] {
  const patterns = words.map((word) => anyOf(word));
  return partition(entries, (entry) => patterns.every((word) => word.test(nameOf(entry)))).flat();
}
