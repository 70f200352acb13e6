import type { Entry } from '../../lore/entry';
import { bareName, differByHonorific, identifyingNames, type Named } from './names';
import { mentionsIn, plainWords } from './words';

/** An entry that the model may be shown or may amend, with its book. */
export interface KnownEntry {
  /** A book's uuid. */
  readonly book: string;
  readonly entry: Entry;
}

interface Names {
  readonly title: string;
  /** The subject's other names. */
  readonly aliases: readonly string[];
  readonly keys: readonly string[];
}

const namesByEntry = new WeakMap<Entry, Names>();

function namesOf(entry: Entry): Names {
  const known = namesByEntry.get(entry);
  if (known) return known;
  const title = bareName(entry.title_memo);
  const keys = entry.key.map(bareName);
  const stated = (entry.extensions.roleforge_entity as { aliases?: unknown } | undefined)?.aliases;
  // All of an author's keys count as names. A model's keywords include things that are only related, so of those only
  // the stated aliases and parts of the title count.
  const aliases = Array.isArray(stated)
    ? [...stated.map((alias) => bareName(String(alias))), ...keys.filter(mentionsIn(title))]
    : keys;
  const names = { title, aliases, keys };
  namesByEntry.set(entry, names);
  return names;
}

/** The entry that is about the subject. A title outranks an alias. */
export function findKnown(known: readonly KnownEntry[], subject: Named): KnownEntry | undefined {
  const wanted = identifyingNames(subject);
  const fullTitle = plainWords(subject.title);
  const candidates = known.filter(({ entry }) => {
    const { title, aliases } = namesOf(entry);
    const isNamed = wanted.some((name) => name === title || aliases.includes(name));
    return isNamed && !differByHonorific(entry.title_memo, subject.title);
  });
  const exact = candidates.find(({ entry }) => plainWords(entry.title_memo) === fullTitle);
  if (exact) return exact;

  const tests: ((of: Names, name: string) => boolean)[] = [
    ({ title }, name) => title === name,
    ({ title, aliases }, name) => aliases.includes(name) && (aliases[0] === name || mentionsIn(title)(name)),
    ({ aliases }, name) => aliases.includes(name),
  ];
  for (const test of tests) {
    for (const name of wanted) {
      const found = candidates.find(({ entry }) => test(namesOf(entry), name));
      if (found) return found;
    }
  }
  return undefined;
}

export function findByKey(known: readonly KnownEntry[], name: string): KnownEntry | undefined {
  const wanted = bareName(name);
  return known.find(
    ({ entry }) => wanted !== '' && namesOf(entry).keys.includes(wanted) && !differByHonorific(entry.title_memo, name),
  );
}

/** The entries that a text mentions, those that it names by title first. */
export function relatedLore(known: readonly KnownEntry[], text: string): KnownEntry[] {
  const mentioned = mentionsIn(text);
  return known
    .map((candidate) => {
      const { title, keys } = namesOf(candidate.entry);
      return { candidate, score: (mentioned(title) ? 100 : 0) + keys.filter(mentioned).length };
    })
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score)
    .map(({ candidate }) => candidate);
}
