import { maxBy, sortBy, sumBy } from 'lodash-es';
import { excludesRecursion, preventsRecursion } from '../../engine/decorators/decorated-settings';
import { type Candidate, needsNoKey } from '../../engine/indexed-book';
import { AnchorIndex } from '../../engine/keys/anchors';
import { fold } from '../../engine/keys/key-index';
import { settingOf } from '../../lore/book';
import { type CheckupContext, haystackOf, quote } from '../checkup-context';
import { filterKeys, isConditional, isPlain } from '../entry-traits';
import { type Finding, fixOf } from '../finding';

/** Recursion counts as a flood when it triggers at least this many entries and this share of the book. */
const MIN_FLOOD_ENTRIES = 8;
const MIN_FLOOD_SHARE = 0.5;
/** Following every entry's chain would take quadratic time, so only the likeliest are followed. */
const CHAINS_FOLLOWED = 16;
/** Bounds on the work for one entry. Anything beyond them could only make a flood larger. */
const MAX_TEXT_LENGTH = 20_000;
const MAX_KEYS_IN_TEXT = 2000;

/**
 * The entries that one key triggers under the same settings. Linking to these, not to entries, keeps the graph small.
 */
interface KeyLink {
  readonly key: string;
  readonly entries: [Candidate, ...Candidate[]];
}

type Graph = ReadonlyMap<Candidate, readonly KeyLink[]>;

/**
 * Finds the entry that triggers the most others by recursion, if they are much of the book. Only certain links count.
 */
export async function recursionFlood(context: CheckupContext): Promise<Finding[]> {
  const { candidates, t } = context;
  if (!context.recurses || candidates.length <= MIN_FLOOD_ENTRIES) return [];
  const graph = await linkEntries(context);
  const chains = [];
  for (const source of likeliestSources(graph)) {
    await context.pause();
    chains.push({ source, triggered: follow(source, graph, roundsAllowed(context)) });
  }
  const worst = maxBy(chains, ({ triggered }) => triggered.length);
  if (!worst || worst.triggered.length < Math.max(MIN_FLOOD_ENTRIES, candidates.length * MIN_FLOOD_SHARE)) return [];

  const { source, triggered } = worst;
  const { entry } = source;
  const key = quote(entry.key.find(Boolean) ?? '');
  return [
    {
      code: 'recursion-flood',
      uid: entry.uid,
      severity: 'warning',
      message: needsNoKey(source)
        ? t`In every reply its text triggers ${triggered.length} of the book's ${candidates.length} entries by recursion, as far as the budget lets it.`
        : t`One mention of ${key} triggers ${triggered.length} of the book's ${candidates.length} entries by recursion, as far as the budget lets it.`,
      related: triggered.map((other) => other.entry.uid),
      fix: fixOf(t`Prevent further recursion`, entry, { preventRecursion: true }),
    },
  ];
}

function roundsAllowed({ book, settings }: CheckupContext): number {
  const limit = settingOf(book.label.settings, 'recursion_limit') ?? Infinity;
  return Math.min(limit, settings.maxPasses > 0 ? settings.maxPasses - 1 : Infinity);
}

async function linkEntries(context: CheckupContext): Promise<Graph> {
  const unconditional = context.candidates.filter(
    (candidate) =>
      !isConditional(candidate) &&
      (needsNoKey(candidate) ||
        (candidate.entry.key.some(Boolean) &&
          filterKeys(candidate.entry).length === 0 &&
          !context.scansNothing(candidate))),
  );
  const index = await indexLinks(unconditional, context);
  const graph = new Map<Candidate, KeyLink[]>();
  for (const candidate of unconditional) {
    await context.pause();
    // An author who has listed what an entry may trigger has chosen those links.
    if (preventsRecursion(candidate) || candidate.entry.wakes) continue;
    // The engine scans a macro's expansion, so its name must not match a key here.
    const text = candidate.body.slice(0, MAX_TEXT_LENGTH).replace(/\{\{[^{}]*\}\}/g, '\0');
    const haystack = haystackOf(text);
    const mentioned = index.find(fold(text)).slice(0, MAX_KEYS_IN_TEXT);
    const links = mentioned.filter(({ key, entries }) => context.finds(key, entries[0], haystack));
    if (links.length > 0) graph.set(candidate, links);
  }
  return graph;
}

async function indexLinks(candidates: readonly Candidate[], context: CheckupContext): Promise<AnchorIndex<KeyLink>> {
  const index = new AnchorIndex<KeyLink>();
  const links = new Map<string, KeyLink>();
  for (const candidate of candidates) {
    await context.pause();
    const { entry } = candidate;
    if (excludesRecursion(candidate) || needsNoKey(candidate)) continue;
    for (const key of entry.key.filter(isPlain)) {
      const name = JSON.stringify([context.keyRule(candidate), key]);
      const known = links.get(name);
      known?.entries.push(candidate);
      if (known) continue;
      const link: KeyLink = { key, entries: [candidate] };
      links.set(name, link);
      index.add(key, entry.behavesAs, link);
    }
  }
  return index;
}

/**
 * The entries to start from. Half trigger the most entries directly; half have no trigger, as at the head of a chain.
 */
function likeliestSources(graph: Graph): Set<Candidate> {
  const linkers = [...graph].map(([source, links]) => ({
    source,
    links: links.filter(({ entries }) => entries.length > 1 || entries[0] !== source),
  }));
  const linked = new Set([...new Set(linkers.flatMap(({ links }) => links))].flatMap(({ entries }) => entries));
  const widest = sortBy(linkers, ({ links }) => -sumBy(links, ({ entries }) => entries.length)).map(
    ({ source }) => source,
  );
  const half = CHAINS_FOLLOWED / 2;
  return new Set([...widest.slice(0, half), ...widest.filter((source) => !linked.has(source)).slice(0, half)]);
}

function follow(source: Candidate, graph: Graph, rounds: number): Candidate[] {
  const reached = new Set([source]);
  const followed = new Set<KeyLink>();
  let latest = [source];
  for (let round = 0; round < rounds && latest.length > 0; round++) {
    const links = new Set(latest.flatMap((one) => graph.get(one) ?? []).filter((link) => !followed.has(link)));
    latest = [...new Set([...links].flatMap(({ entries }) => entries))].filter((one) => !reached.has(one));
    for (const link of links) followed.add(link);
    for (const one of latest) reached.add(one);
  }
  return [...reached].slice(1);
}
