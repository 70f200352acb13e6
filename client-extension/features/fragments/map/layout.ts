import { signal } from '@preact/signals';
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY, type Simulation } from 'd3-force';
import { memoize } from 'lodash-es';
import type { NeuralMap } from '../../../../shared/fragments/map/graph';
import type { FragmentStore } from '../fragment-store';
import type { Point } from './viewport';

interface SimulatedNode {
  readonly id: string;
  x?: number;
  y?: number;
}

/** With these two values the simulation settles in about a hundred ticks. */
const ALPHA_DECAY = 0.045;
const ALPHA_MIN = 0.01;
/** Multiples of this angle spread new nodes evenly around their neighbour. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The map's force layout. A node keeps its position from one map to the next, and a new one starts by a neighbour. */
export class Layout {
  readonly positions = signal<ReadonlyMap<string, Point>>(new Map());
  #simulation: Simulation<SimulatedNode, undefined> | undefined;

  /** Starts the layout. With `still`, it runs to its end at once, without animation. */
  arrange(map: NeuralMap, still: boolean): void {
    this.stop();
    const known = this.positions.peek();
    const bodies = this.#startingBodies(map);
    const newNodes = bodies.filter(({ id }) => !known.has(id)).length;
    const links = map.links.map(({ source, target }) => ({ source, target }));
    const pull = forceLink<SimulatedNode, (typeof links)[number]>(links).id(({ id }) => id);
    const simulation = forceSimulation(bodies)
      .force('links', pull.distance(55))
      .force('charge', forceManyBody().strength(-140))
      .force('room', forceCollide(18))
      // The panel is taller than it is wide.
      .force('x', forceX().strength(0.16))
      .force('y', forceY().strength(0.05))
      .alpha(Math.min(1, newNodes === 0 ? 0.05 : 0.3 + newNodes / bodies.length))
      .alphaDecay(ALPHA_DECAY)
      .alphaMin(ALPHA_MIN);
    const publish = () => {
      this.positions.value = new Map(bodies.map(({ id, x = 0, y = 0 }) => [id, { x, y }]));
    };
    this.#simulation = simulation.on('tick', publish);
    if (still) while (simulation.stop().alpha() > ALPHA_MIN) simulation.tick();
    publish();
  }

  stop(): void {
    this.#simulation?.stop();
  }

  reset(): void {
    this.stop();
    this.#simulation = undefined;
    this.positions.value = new Map();
  }

  #startingBodies({ nodes, links }: NeuralMap): SimulatedNode[] {
    const known = this.positions.peek();
    const beside = new Map<string, Point | undefined>();
    for (const { source, target } of links) {
      beside.set(source, beside.get(source) ?? known.get(target));
      beside.set(target, beside.get(target) ?? known.get(source));
    }
    return nodes.map(({ id }, index) => {
      const neighbour = beside.get(id);
      const angle = index * GOLDEN_ANGLE;
      const nearNeighbour = neighbour && {
        x: neighbour.x + 12 * Math.cos(angle),
        y: neighbour.y + 12 * Math.sin(angle),
      };
      return { id, ...(known.get(id) ?? nearNeighbour) };
    });
  }
}

/** A scope's layout. It outlives the map tab, so that nodes added in the meantime animate in when the tab reopens. */
export const layoutOf = memoize((store: FragmentStore) => {
  const layout = new Layout();
  // Node ids contain names, which may come from text that has just been resealed.
  store.resealCount.subscribe(() => layout.reset());
  return layout;
});
