import { maxBy, sortBy, sumBy } from 'lodash-es';
import { type Candidate, needsNoKey } from '../../engine/indexed-book';
import { fold, KeyIndex } from '../../engine/keys/key-index';
import { settingOf } from '../../lore/book';
import { type CheckupContext, haystackOf, quote } from '../checkup-context';
import { filterKeys, isConditional, isPlain } from '../entry-traits';
import { type Finding, fixOf } from '../finding';

/** A flood is at least this many entries, and this share of the book. */
const FEWEST = 8;
const SHARE = 0.5;
/** Following every entry's chain would cost the square of the book, so only the likeliest are followed. */
const CHAINS_FOLLOWED = 16;
/** These bound the work for one entry. What lies past them can only make a flood larger. */
const LONGEST_TEXT = 20_000;
const MOST_KEYS_IN_TEXT = 2000;

/** Entries that one key calls in the same way. Linking texts to these, and not to entries, keeps the graph small. */
interface Call {
  readonly key: string;
  readonly entries: [Candidate, ...Candidate[]];
}

type Graph = ReadonlyMap<Candidate, readonly Call[]>;

/** The entry that drags the most others in by recursion, if they are much of the book. Only sure links count. */
export async function recursionFlood(context: CheckupContext): Promise<Finding[]> {
  const { candidates, t } = context;
  if (!context.recurses || candidates.length <= FEWEST) return [];
  const graph = await linkEntries(context);
  const chains = [];
  for (const source of likeliestSources(graph)) {
    await context.pause();
    chains.push({ source, dragged: follow(source, graph, roundsAllowed(context)) });
  }
  const worst = maxBy(chains, ({ dragged }) => dragged.length);
  if (!worst || worst.dragged.length < Math.max(FEWEST, candidates.length * SHARE)) return [];

  const { source, dragged } = worst;
  const { entry } = source;
  const key = quote(entry.key.find(Boolean) ?? '');
  return [
    {
      code: 'recursion-flood',
      uid: entry.uid,
      severity: 'warning',
      message: needsNoKey(source)
        ? t`On every turn its text calls ${dragged.length} of the book's ${candidates.length} entries by recursion, as far as the budget lets it.`
        : t`One mention of ${key} calls ${dragged.length} of the book's ${candidates.length} entries by recursion, as far as the budget lets it.`,
      related: dragged.map((other) => other.entry.uid),
      fix: fixOf(t`Stop its text calling others`, entry, { preventRecursion: true }),
    },
  ];
}

function roundsAllowed({ book, settings }: CheckupContext): number {
  const limit = settingOf(book.label.settings, 'recursion_limit') ?? Infinity;
  return Math.min(limit, settings.maxPasses > 0 ? settings.maxPasses - 1 : Infinity);
}

async function linkEntries(context: CheckupContext): Promise<Graph> {
  const sure = context.candidates.filter(
    (candidate) =>
      !isConditional(candidate) &&
      (needsNoKey(candidate) ||
        (candidate.entry.key.some(Boolean) &&
          filterKeys(candidate.entry).length === 0 &&
          !context.scansNothing(candidate.entry))),
  );
  const index = await indexCalls(sure, context);
  const graph = new Map<Candidate, Call[]>();
  for (const candidate of sure) {
    await context.pause();
    if (candidate.entry.preventRecursion) continue;
    // The engine reads what a macro stands for, and not its name.
    const text = candidate.body.slice(0, LONGEST_TEXT).replace(/\{\{[^{}]*\}\}/g, '\0');
    const haystack = haystackOf(text);
    const mentioned = index.find(fold(text)).slice(0, MOST_KEYS_IN_TEXT);
    const calls = mentioned.filter(({ key, entries }) => context.finds(key, entries[0], haystack));
    if (calls.length > 0) graph.set(candidate, calls);
  }
  return graph;
}

async function indexCalls(candidates: readonly Candidate[], { pause }: CheckupContext): Promise<KeyIndex<Call>> {
  const index = new KeyIndex<Call>();
  const calls = new Map<string, Call>();
  for (const candidate of candidates) {
    await pause();
    const { entry } = candidate;
    if (entry.excludeRecursion || needsNoKey(candidate)) continue;
    for (const key of entry.key.filter(isPlain)) {
      const name = `${entry.caseSensitive} ${entry.matchWholeWords} ${key}`;
      const known = calls.get(name);
      known?.entries.push(candidate);
      const folded = fold(key).trim();
      if (known || folded === '') continue;
      const call: Call = { key, entries: [candidate] };
      calls.set(name, call);
      index.add(folded, call);
    }
  }
  return index;
}

/** Half are those that call the most entries at once, and half those that nothing calls, where long chains begin. */
function likeliestSources(graph: Graph): Set<Candidate> {
  const callers = [...graph].map(([source, calls]) => ({
    source,
    calls: calls.filter(({ entries }) => entries.length > 1 || entries[0] !== source),
  }));
  const called = new Set([...new Set(callers.flatMap(({ calls }) => calls))].flatMap(({ entries }) => entries));
  const widest = sortBy(callers, ({ calls }) => -sumBy(calls, ({ entries }) => entries.length)).map(
    ({ source }) => source,
  );
  const half = CHAINS_FOLLOWED / 2;
  return new Set([...widest.slice(0, half), ...widest.filter((source) => !called.has(source)).slice(0, half)]);
}

function follow(source: Candidate, graph: Graph, rounds: number): Candidate[] {
  const reached = new Set([source]);
  const answered = new Set<Call>();
  let latest = [source];
  for (let round = 0; round < rounds && latest.length > 0; round++) {
    const calls = new Set(latest.flatMap((one) => graph.get(one) ?? []).filter((call) => !answered.has(call)));
    latest = [...new Set([...calls].flatMap(({ entries }) => entries))].filter((one) => !reached.has(one));
    for (const call of calls) answered.add(call);
    for (const one of latest) reached.add(one);
  }
  return [...reached].slice(1);
}
