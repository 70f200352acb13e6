import { sortBy } from 'lodash-es';
import type { MapLink, MapNode, NeuralMap } from './graph';
import { nameKey } from './names';

/** About what a force layout keeps smooth on a phone, and an eye can still read. */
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

/** The most telling nodes: those in focus, the fragments, and then what lies around them. */
function chooseNodes(nodes: readonly MapNode[], links: readonly MapLink[], focus: string): Set<string> {
  const neighbours = neighbourhoods(nodes, links);
  const busiest = (ids: readonly string[]) => sortBy([...new Set(ids)], (id) => -(neighbours.get(id)?.length ?? 0));
  const around = (ids: readonly string[]) => busiest(ids.flatMap((id) => neighbours.get(id) ?? []));
  const idsOf = (wanted: (node: MapNode) => boolean) => busiest(nodes.filter(wanted).map(({ id }) => id));
  const chosen = new Set<string>();
  /** Each kind takes only a share of the room that is left, so that none crowds the others out. */
  const take = (ids: readonly string[], share: number) => {
    const taken = ids.filter((id) => !chosen.has(id)).slice(0, Math.floor((MAX_NODES - chosen.size) * share));
    for (const id of taken) chosen.add(id);
    return taken;
  };

  const sought = nameKey(focus);
  const inFocus = take(sought ? idsOf(({ label }) => nameKey(label).includes(sought)) : [], 1 / 4);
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
  take(busiest(nodes.map(({ id }) => id)), 1);
  return chosen;
}

/** Bounds a map, and drops the links whose ends are not on it. */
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
