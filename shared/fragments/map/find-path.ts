import { intersection, minBy, union } from 'lodash-es';
import type { MapLink, MapNode, NeuralMap } from './graph';

/** What joins two nodes directly. */
export interface PathStep {
  readonly from: MapNode;
  readonly to: MapNode;
  /** The passages that have both names, the most telling first. */
  readonly chunkIds: readonly number[];
  /** A model's relations between them, or the link of an entry. */
  readonly links: readonly MapLink[];
}

const joins = (one: string, other: string) => (edge: { source: string; target: string }) =>
  (edge.source === one && edge.target === other) || (edge.source === other && edge.target === one);

function stepBetween({ ties, links }: NeuralMap, from: MapNode, to: MapNode): PathStep {
  const isBetween = joins(from.id, to.id);
  const shared = from.kind === 'name' && to.kind === 'name' ? intersection(from.chunkIds, to.chunkIds) : [];
  return { from, to, chunkIds: union(ties.find(isBetween)?.chunkIds, shared), links: links.filter(isBetween) };
}

/** The cost of each step from each node. A fragment is no step: being in one file does not connect two names. */
function costsOf({ ties, links }: NeuralMap): Map<string, [string, number][]> {
  const costs = new Map<string, [string, number][]>();
  const add = (one: string, other: string, cost: number) => {
    if (!costs.get(one)?.push([other, cost])) costs.set(one, [[other, cost]]);
  };
  const edges = [
    ...ties.map((tie) => ({ ...tie, cost: 1 + 0.5 / Math.sqrt(tie.strength) })),
    ...links.flatMap((link) =>
      link.source.startsWith('fragment:') ? [] : { ...link, cost: link.kind === 'mention' ? 2 : 1 },
    ),
  ];
  for (const { source, target, cost } of edges) {
    add(source, target, cost);
    add(target, source, cost);
  }
  return costs;
}

/** The direct step between two nodes, or else the shortest chain of strong steps. Empty if nothing connects them. */
export function findPath(map: NeuralMap, from: MapNode, to: MapNode): PathStep[] {
  const direct = stepBetween(map, from, to);
  if (direct.chunkIds.length + direct.links.length > 0) return [direct];
  const costs = costsOf(map);
  const settled = new Set<string>();
  const reached = new Map([[from.id, { cost: 0, path: [from.id] }]]);
  for (let next = minBy([...reached], '1.cost'); next; next = minBy([...reached], '1.cost')) {
    const [id, { cost, path }] = next;
    if (id === to.id) {
      const nodes = path.flatMap((one) => map.nodes.find((node) => node.id === one) ?? []);
      return nodes.slice(1).map((node, at) => stepBetween(map, nodes[at] as MapNode, node));
    }
    reached.delete(id);
    settled.add(id);
    for (const [other, more] of costs.get(id) ?? []) {
      const isCheaper = cost + more < (reached.get(other)?.cost ?? Number.POSITIVE_INFINITY);
      if (isCheaper && !settled.has(other)) reached.set(other, { cost: cost + more, path: [...path, other] });
    }
  }
  return [];
}
