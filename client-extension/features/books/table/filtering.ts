import { readPattern } from '../../../../shared/engine/keys/pattern';
import { type Entry, groupsOf } from '../../../../shared/lore/entry';
import { getEntryStrategy, type Strategy } from '../../../../shared/lore/strategy';
import { anyOf } from '../search/search-words';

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

function isMember(group: string, entry: Entry): boolean {
  const groups = groupsOf(entry);
  return group === '' ? groups.length === 0 : groups.includes(group);
}

export function filtered<Row extends Entry>(entries: readonly Row[], { strategy, group, state }: Filter): Row[] {
  return entries.filter(
    (entry) =>
      (strategy === undefined || getEntryStrategy(entry) === strategy) &&
      (group === undefined || isMember(group, entry)) &&
      (state === undefined || STATES[state](entry)),
  );
}

/** Where one word can be found. These run for every entry at every keystroke, so they build no strings. */
function finder(word: string) {
  const pattern = anyOf(word);
  const isIn = (text: string) => text !== '' && pattern.test(text);
  const uid = /^#\d+$/.test(word) ? Number(word.slice(1)) : undefined;
  return {
    names: (entry: Entry) => isIn(entry.title_memo) || entry.key.some(isIn) || entry.uid === uid,
    isMentionedBy: ({ content, optional_filter, group, outletName, automationId }: Entry) =>
      isIn(content) || optional_filter.some(isIn) || isIn(group) || isIn(outletName) || isIn(automationId),
  };
}

/** The entries that hold every word. With `namedFirst`, the entry about a thing comes before those that mention it. */
export function found<Row extends Entry>(
  entries: readonly Row[],
  words: readonly string[],
  namedFirst: boolean,
): Row[] {
  const finders = words.map(finder);
  const named: Row[] = [];
  const others = namedFirst ? [] : named;
  for (const entry of entries) {
    const unnamed = finders.filter(({ names }) => !names(entry));
    if (unnamed.length === 0) named.push(entry);
    else if (unnamed.every(({ isMentionedBy }) => isMentionedBy(entry))) others.push(entry);
  }
  return namedFirst ? named.concat(others) : named;
}
