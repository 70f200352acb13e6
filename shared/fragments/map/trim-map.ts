import { sortBy } from 'lodash-es';
import type { MapLink, MapNode, NeuralMap } from './graph';
import { nameKey } from './names';

/** About as many nodes as a force layout animates smoothly on a phone, and as stay readable. */
export const MAX_NODES = 400;
export const MAX_LINKS = 1600;

const LINK_ORDER: readonly MapLink['kind'][] = ['linked', 'key', 'relation', 'mention'];

function neighbourhoods(nodes: readonly MapNode[], links: readonly MapLink[]): Map<string, string[]> {
  const neighbours = new Map<string, string[]>(nodes.map(({ id }) => [id, []]));
  for (const { source, target } of links) {
    neighbours.get(source)?.push(target);
    neighbours.get(target)?.push(source);
  }
  return neighbours;
}

/** Chooses the nodes to keep: those that match `focus`, the fragments, and then their neighbours. */
function chooseNodes(nodes: readonly MapNode[], links: readonly MapLink[], focus: string): Set<string> {
  const neighbours = neighbourhoods(nodes, links);
  const byDegree = (ids: readonly string[]) => sortBy([...new Set(ids)], (id) => -(neighbours.get(id)?.length ?? 0));
  const around = (ids: readonly string[]) => byDegree(ids.flatMap((id) => neighbours.get(id) ?? []));
  const idsOf = (wanted: (node: MapNode) => boolean) => byDegree(nodes.filter(wanted).map(({ id }) => id));
  const chosen = new Set<string>();
  /** Each kind takes only a share of the room that is left, so that none crowds the others out. */
  const take = (ids: readonly string[], share: number) => {
    const taken = ids.filter((id) => !chosen.has(id)).slice(0, Math.floor((MAX_NODES - chosen.size) * share));
    for (const id of taken) chosen.add(id);
    return taken;
  };

  const focusKey = nameKey(focus);
  const inFocus = take(focusKey ? idsOf(({ label }) => nameKey(label).includes(focusKey)) : [], 1 / 4);
  const besideFocus = take(around(inFocus), 1 / 3);
  take(around(besideFocus), 1 / 4);
  const fragments = idsOf(({ kind }) => kind === 'fragment');
  take(fragments, 1 / 2);
  take(around(fragments), 1 / 2);
  const names = idsOf(({ kind }) => kind === 'name');
  take(names, 1 / 3);
  const keyedByChosenNames = links.flatMap(({ kind, source, target }) =>
    kind === 'key' && chosen.has(target) ? source : [],
  );
  take(keyedByChosenNames, 1);
  take(around([...chosen]), 1);
  take(byDegree(nodes.map(({ id }) => id)), 1);
  return chosen;
}

/** Limits a map to `MAX_NODES` and `MAX_LINKS`, and drops the links whose ends were left out. */
export function trimMap(nodes: readonly MapNode[], links: readonly MapLink[], focus: string): NeuralMap {
  const among = (ids: ReadonlySet<string>) => links.filter(({ source, target }) => ids.has(source) && ids.has(target));
  const all = new Set(nodes.map(({ id }) => id));
  const chosen = nodes.length <= MAX_NODES ? all : chooseNodes(nodes, among(all), focus);
  return {
    nodes: nodes.filter(({ id }) => chosen.has(id)),
    links: sortBy(among(chosen), ({ kind }) => LINK_ORDER.indexOf(kind)).slice(0, MAX_LINKS),
    omitted: all.size - chosen.size,
  };
}
