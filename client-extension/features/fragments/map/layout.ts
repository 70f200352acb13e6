import { signal } from '@preact/signals';
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY, type Simulation } from 'd3-force';
import { memoize } from 'lodash-es';
import type { NeuralMap } from '../../../../shared/fragments/map/graph';
import type { FragmentStore } from '../fragment-store';
import type { Point } from './viewport';

interface Body {
  readonly id: string;
  x?: number;
  y?: number;
}

/** About a hundred steps to rest. */
const COOLING = 0.045;
const AT_REST = 0.01;
/** Turning by this angle again and again spreads newcomers evenly round their neighbour. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Where the nodes lie. A node keeps its place from one map to the next, and new ones grow out of their neighbours. */
export class Layout {
  readonly positions = signal<ReadonlyMap<string, Point>>(new Map());
  #simulation: Simulation<Body, undefined> | undefined;

  /** With `still`, the nodes are at rest at once. */
  arrange(map: NeuralMap, still: boolean): void {
    this.stop();
    const known = this.positions.peek();
    const bodies = this.#startingBodies(map);
    const newcomers = bodies.filter(({ id }) => !known.has(id)).length;
    const links = map.links.map(({ source, target }) => ({ source, target }));
    const pull = forceLink<Body, (typeof links)[number]>(links).id(({ id }) => id);
    const simulation = forceSimulation(bodies)
      .force('links', pull.distance(55))
      .force('charge', forceManyBody().strength(-140))
      .force('room', forceCollide(18))
      // The panel is taller than it is wide.
      .force('x', forceX().strength(0.16))
      .force('y', forceY().strength(0.05))
      .alpha(Math.min(1, newcomers === 0 ? 0.05 : 0.3 + newcomers / bodies.length))
      .alphaDecay(COOLING)
      .alphaMin(AT_REST);
    const publish = () => {
      this.positions.value = new Map(bodies.map(({ id, x = 0, y = 0 }) => [id, { x, y }]));
    };
    this.#simulation = simulation.on('tick', publish);
    if (still) while (simulation.stop().alpha() > AT_REST) simulation.tick();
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

  #startingBodies({ nodes, links }: NeuralMap): Body[] {
    const known = this.positions.peek();
    const beside = new Map<string, Point | undefined>();
    for (const { source, target } of links) {
      beside.set(source, beside.get(source) ?? known.get(target));
      beside.set(target, beside.get(target) ?? known.get(source));
    }
    return nodes.map(({ id }, index) => {
      const neighbour = beside.get(id);
      const angle = index * GOLDEN_ANGLE;
      const sprout = neighbour && { x: neighbour.x + 12 * Math.cos(angle), y: neighbour.y + 12 * Math.sin(angle) };
      return { id, ...(known.get(id) ?? sprout) };
    });
  }
}

/** Kept between visits, so that what has grown since the last one can be seen to grow. */
export const layoutOf = memoize((store: FragmentStore) => {
  const layout = new Layout();
  // A name is its node's id, and may have been sealed again.
  store.resealCount.subscribe(() => layout.reset());
  return layout;
});
