import { partition } from 'lodash-es';
import { readPattern } from '../../../../shared/engine/keys/pattern';
import type { Entry } from '../../../../shared/lore/entry';
import { getEntryStrategy, type Strategy } from '../../../../shared/lore/strategy';
import { perEntry } from './per-entry';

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

const fold = (text: string) => text.normalize().toLowerCase();

/** The words of a query. What stands in double quotes is one word. */
export function searchWords(query: string): string[] {
  return [...fold(query).matchAll(/"([^"]+)"?|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
}

const searchable = perEntry((entry) => ({
  names: fold([entry.title_memo, ...entry.key, `#${entry.uid}`].join('\n')),
  rest: fold([entry.content, ...entry.optional_filter, entry.group, entry.outletName, entry.automationId].join('\n')),
}));

/** The entries that hold every word, in any of their texts. */
export function found<Row extends Entry>(entries: readonly Row[], words: readonly string[]): readonly Row[] {
  if (words.length === 0) return entries;
  return entries.filter((entry) => {
    const { names, rest } = searchable(entry);
    return words.every((word) => names.includes(word) || rest.includes(word));
  });
}

/** The entry that is about a thing comes before those that mention it. */
export function namedFirst<Row extends Entry>(entries: readonly Row[], words: readonly string[]): Row[] {
  return partition(entries, (entry) => words.every((word) => searchable(entry).names.includes(word))).flat();
}
