import { countBy, groupBy, sortBy, sumBy, union, uniqBy } from 'lodash-es';
import type { PathStep } from '../../../../shared/fragments/map/find-path';
import { type MapLink, type MapNode, type NeuralMap, spellingsOf } from '../../../../shared/fragments/map/graph';
import { spanningForest } from '../../../../shared/fragments/map/spanning-forest';
import { foldText } from '../fold-text';
import type { Connection, Connections } from './connections';

export interface Line {
  readonly source: string;
  readonly target: string;
  readonly kind: MapLink['kind'] | 'tie' | 'strong-tie';
}

/** The part of a map that is on the screen. A whole map has too many nodes and lines to read. */
export interface Drawing {
  /** The most important first. */
  readonly nodes: readonly MapNode[];
  readonly lines: readonly Line[];
  /** By node id, the fragment that it is drawn near. */
  readonly groups?: ReadonlyMap<string, string>;
}

/** A tie of this strength is more than one sentence that has both names. */
const STRONG_TIE = 1.2;
/** Beyond the lines that hold the drawing together, a node gets one only while it has fewer than this. */
const LINES_PER_NODE = 3;
/** Each fragment gets this many names before any gets more, so that a letter is not lost beside a book. */
const NAMES_PER_FRAGMENT = 3;
/** An entry's key such as "coat" is in many passages, and would crowd out the people and places. */
const WEIGHT_OF_COMMON_NOUN = 0.3;

function weightInText(node: MapNode): number {
  if (node.kind !== 'name') return 1;
  return /^\p{Ll}/u.test(node.label) ? node.weight * WEIGHT_OF_COMMON_NOUN : node.weight;
}

function weightOfLink({ link, other }: Connection): number {
  if (link.kind === 'linked') return 10;
  if (link.kind === 'relation') return 1;
  const isOnlyInEntries = other.kind === 'name' && other.chunkIds.length === 0;
  return isOnlyInEntries ? 0.1 : 0.3;
}

/** Orders nodes by importance: a name by the text, and an entry by its links. */
export function byImportance(nodes: readonly MapNode[], connections: Connections): MapNode[] {
  return sortBy(nodes, (node) => {
    if (node.kind === 'fragment') return Number.NEGATIVE_INFINITY;
    const links = connections.get(node.id) ?? [];
    const tied = sumBy(links, weightOfLink);
    return -(weightInText(node) + tied);
  });
}

/** The strongest lines that connect these nodes, and a few more. A fragment joins only what nothing else joins to it. */
function linesAmong(nodes: readonly MapNode[], map: NeuralMap, standsFor: (id: string) => string): Line[] {
  const rank = new Map(nodes.map(({ id }, at) => [id, at]));
  const weights = new Map(nodes.map((node) => [node.id, node.kind === 'name' ? node.weight : 1]));
  const isDrawn = ({ source, target }: Line | NeuralMap['ties'][number]) =>
    source !== target && rank.has(source) && rank.has(target);
  // A hero shares passages with everyone, so a tie counts for less the more often its names appear at all.
  const ties = sortBy(
    map.ties.filter(isDrawn),
    ({ source, target, strength }) => -strength / Math.sqrt((weights.get(source) ?? 1) * (weights.get(target) ?? 1)),
  ).map(
    ({ source, target, strength }): Line => ({ source, target, kind: strength < STRONG_TIE ? 'tie' : 'strong-tie' }),
  );
  const links = map.links
    .map(({ source, target, kind }) => ({ source: standsFor(source), target: standsFor(target), kind }))
    .filter(isDrawn);
  const {
    stated = [],
    ofEntries = [],
    ofFragments = [],
  } = groupBy(links, ({ kind, source }) =>
    kind !== 'mention' ? 'stated' : source.startsWith('fragment:') ? 'ofFragments' : 'ofEntries',
  );
  const anchors = sortBy(ofFragments, ({ target }) => rank.get(target));
  const lines = union(
    stated,
    uniqBy(anchors, 'source'),
    spanningForest([...stated, ...ties, ...ofEntries, ...anchors]),
  );
  const degrees = countBy(lines.flatMap(({ source, target }) => [source, target]));
  for (const line of [...ties, ...ofEntries]) {
    const ends = [line.source, line.target];
    const limit = line.kind === 'strong-tie' ? 2 * LINES_PER_NODE : LINES_PER_NODE;
    if (lines.includes(line) || ends.some((id) => (degrees[id] ?? 0) >= limit)) continue;
    lines.push(line);
    for (const id of ends) degrees[id] = (degrees[id] ?? 0) + 1;
  }
  return lines;
}

/** The fragments and the most important other nodes, about `room` in all. */
export function overview(map: NeuralMap, connections: Connections, room: number): Drawing & { left: number } {
  // An entry and the name that is its title, in any of its forms, would be two nodes for one thing.
  const twins = new Map(
    map.nodes.flatMap((node): [string, string][] => {
      const twin = connections
        .get(node.id)
        ?.find(({ link, other }) => link.kind === 'key' && isSpelt(other, node.label))?.other;
      return node.kind === 'entry' && twin ? [[node.id, twin.id]] : [];
    }),
  );
  const ranked = byImportance(map.nodes, connections).filter(({ id }) => !twins.has(id));
  const fragments = ranked.filter(({ kind }) => kind === 'fragment');
  const share = Math.min(NAMES_PER_FRAGMENT, Math.floor(room / fragments.length / 2));
  const firstNames = fragments.flatMap(({ id }) => {
    const own = new Set(connections.get(id)?.map(({ other }) => other));
    return ranked.filter((node) => own.has(node)).slice(0, share);
  });
  const chosen = new Set(
    union(fragments.slice(0, room / 2), firstNames, ranked.slice(fragments.length), fragments).slice(0, room),
  );
  const nodes = ranked.filter((node) => chosen.has(node));
  const lines = linesAmong(nodes, map, (id) => twins.get(id) ?? id);
  return { nodes, lines, groups: groupsOf(nodes, connections), left: ranked.length - nodes.length };
}

/** Groups the nodes by fragment. Fragments that share many of their names tell one story, and get no groups. */
function groupsOf(nodes: readonly MapNode[], connections: Connections): Map<string, string> | undefined {
  const fragmentsOf = (node: MapNode) =>
    [node, ...(connections.get(node.id) ?? []).map(({ other }) => other)].filter(({ kind }) => kind === 'fragment');
  const placed = nodes.map((node) => ({ id: node.id, fragments: fragmentsOf(node) }));
  if (placed.filter(({ fragments }) => fragments.length !== 1).length > nodes.length / 4) return undefined;
  return new Map(placed.map(({ id, fragments }) => [id, fragments[0]?.id ?? '']));
}

const bare = (label: string) => foldText(label).replace(/^the /, '');
const isSpelt = (node: MapNode, label: string) => spellingsOf(node).map(bare).includes(bare(label));

/** These nodes, and as many of their closest neighbours as there is room for. */
export function surroundings(
  centres: readonly MapNode[],
  map: NeuralMap,
  connections: Connections,
  room: number,
): Drawing {
  const neighbours = centres.slice(0, room).map((centre) => {
    const linked = (connections.get(centre.id) ?? []).map(({ other }) => other);
    const stated = connections.get(centre.id)?.flatMap(({ link, other }) => (link.kind === 'mention' ? [] : other));
    return union(stated, tiedTo(centre, map), byImportance(linked, connections));
  });
  const each = Math.floor(room / centres.length) - 1;
  const nodes = union(centres, ...neighbours.map((some) => some.slice(0, Math.max(0, each)))).slice(0, room);
  const lines = linesAmong(nodes, map, (id) => id);
  const [only] = centres;
  if (centres.length > 1 || only?.kind !== 'name') return { nodes, lines };
  const own = map.ties.filter(({ source, target }) => [source, target].includes(only.id));
  const spokes = own.flatMap(({ source, target, strength }): Line[] =>
    nodes.some(({ id }) => id !== only.id && (id === source || id === target))
      ? [{ source, target, kind: strength < STRONG_TIE ? 'tie' : 'strong-tie' }]
      : [],
  );
  return { nodes, lines: uniqBy([...lines, ...spokes], ({ source, target }) => `${source} ${target}`) };
}

/** The names that share passages with a node, the most closely tied first. */
export function tiedTo({ id }: MapNode, { nodes, ties }: NeuralMap): MapNode[] {
  const others = ties.flatMap(({ source, target }) => (source === id ? target : target === id ? source : []));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  return others.flatMap((other) => byId.get(other) ?? []);
}

export function chain(ends: readonly [MapNode, MapNode], steps: readonly PathStep[]): Drawing {
  return {
    nodes: union(
      [ends[0]],
      steps.map(({ to }) => to),
      [ends[1]],
    ),
    lines: steps.map(({ from, to, links }) => ({
      source: from.id,
      target: to.id,
      kind: links[0]?.kind ?? 'strong-tie',
    })),
  };
}
