import { minBy, sortBy } from 'lodash-es';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { MapLink, MapNode, NeuralMap } from '../../../../shared/fragments/map/graph';
import { prefersReducedMotion } from '../../../host/page/motion';
import { t } from '../../../host/translate';
import { IconButton } from '../../../ui/controls/button';
import type { Connections } from './connections';
import { legibleLabels } from './labels';
import type { Layout } from './layout';
import { NodeShape, radiusOf } from './node-shape';
import { useGestures, ZOOM_STEP } from './use-gestures';
import { fitted, type Point, type Size, toScreen, type View, zoomed } from './viewport';

/** How many pixels outside a node a tap may land and still select it. */
const TAP_MARGIN = 16;
const KIND_ORDER: readonly MapNode['kind'][] = ['fragment', 'entry', 'name'];

export interface MapViewProps {
  readonly map: NeuralMap;
  readonly connections: Connections;
  /** The nodes that match the search, or `undefined` while the search box is empty. */
  readonly matches: readonly MapNode[] | undefined;
  readonly selected: MapNode | undefined;
  onSelect(id: string | undefined): void;
}

function useSize() {
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return { frame, size };
}

export function GraphView({
  map,
  connections,
  matches,
  selected,
  onSelect,
  layout,
}: MapViewProps & { layout: Layout }) {
  const { frame, size } = useSize();
  // Until the user pans or zooms, the view is fitted to the map as it grows.
  const [userView, setUserView] = useState<View>();
  const [initialIds] = useState(() => new Set(layout.positions.peek().keys()));
  const positions = layout.positions.value;

  useLayoutEffect(() => {
    layout.arrange(map, prefersReducedMotion());
    return () => layout.stop();
  }, [layout, map]);
  useEffect(() => setUserView(undefined), [matches?.map(({ id }) => id).join()]);

  const around = selected && [selected, ...(connections.get(selected.id) ?? []).map(({ other }) => other)];
  const inFocus = around ?? matches;
  const highlighted = inFocus && new Set(inFocus.map(({ id }) => id));
  const framed = (inFocus?.length ? inFocus : map.nodes).flatMap(({ id }) => positions.get(id) ?? []);
  const view = userView ?? fitted(framed, size);
  const move = (change: (view: View) => View) => setUserView((current) => change(current ?? view));

  const degree = ({ id }: MapNode) => connections.get(id)?.length ?? 0;
  const byWeight = useMemo(
    () => sortBy(map.nodes, [({ kind }) => KIND_ORDER.indexOf(kind), (node) => -degree(node)]),
    [map],
  );
  const drawn = byWeight.flatMap((node) => {
    const place = positions.get(node.id);
    return place ? { node, radius: radiusOf(node, degree(node), view.scale), ...toScreen(place, view, size) } : [];
  });
  const candidates = sortBy(drawn, ({ node }) => node !== selected).filter(
    ({ node }) => highlighted?.has(node.id) ?? true,
  );
  const labelled = legibleLabels(
    candidates.map(({ node, x, y, radius }) => ({
      ...node,
      x,
      y,
      radius,
      minor: node.kind === 'name' && node !== selected,
    })),
    size,
  );

  const gestures = useGestures(move, (tap) => {
    const gap = ({ x, y, radius }: (typeof drawn)[number]) =>
      Math.hypot(x - size.width / 2 - tap.x, y - size.height / 2 - tap.y) - radius;
    const nearest = minBy(drawn, gap);
    onSelect(nearest && gap(nearest) < TAP_MARGIN ? nearest.node.id : undefined);
  });

  return (
    <div ref={frame} class="rf-map-frame">
      <svg
        role="img"
        aria-label={t`The map. Arrow keys move it, plus and minus zoom, and the list view has the same content.`}
        tabindex={0}
        {...gestures}
      >
        <Links
          links={map.links}
          at={new Map(drawn.map((dot) => [dot.node.id, dot]))}
          selected={selected}
          dimmed={!!highlighted}
        />
        {[...drawn].reverse().map((dot) => (
          <NodeShape
            key={dot.node.id}
            {...dot}
            labelled={labelled.has(dot.node.id)}
            state={{
              dim: highlighted?.has(dot.node.id) === false,
              selected: dot.node === selected,
              new: initialIds.size > 0 && !initialIds.has(dot.node.id),
            }}
          />
        ))}
      </svg>
      <div class="rf-map-zoom">
        <IconButton
          repeatable
          icon="fa-plus"
          label={t`Zoom in`}
          onClick={() => move((from) => zoomed(from, ZOOM_STEP))}
        />
        <IconButton
          repeatable
          icon="fa-minus"
          label={t`Zoom out`}
          onClick={() => move((from) => zoomed(from, 1 / ZOOM_STEP))}
        />
        <IconButton icon="fa-expand" label={t`Fit to the screen`} onClick={() => setUserView(undefined)} />
      </div>
    </div>
  );
}

interface LinksProps {
  readonly links: readonly MapLink[];
  readonly at: ReadonlyMap<string, Point>;
  readonly selected: MapNode | undefined;
  readonly dimmed: boolean;
}

/** Draws the links as a few long SVG paths, which are far cheaper to update than one line for each link. */
function Links({ links, at, selected, dimmed }: LinksProps) {
  const path = (wanted: (link: MapLink) => boolean) =>
    links
      .filter(wanted)
      .map(({ source, target }) => {
        const [from, to] = [at.get(source), at.get(target)];
        return from && to ? `M${from.x.toFixed(1)} ${from.y.toFixed(1)}L${to.x.toFixed(1)} ${to.y.toFixed(1)}` : '';
      })
      .join('');
  return (
    <>
      <g class={dimmed ? 'rf-map-dim' : undefined}>
        <path class="rf-map-link" d={path(({ kind }) => kind === 'mention')} />
        <path class="rf-map-link rf-map-link-strong" d={path(({ kind }) => kind === 'key' || kind === 'linked')} />
        <path class="rf-map-link rf-map-link-relation" d={path(({ kind }) => kind === 'relation')} />
      </g>
      <path
        class="rf-map-link rf-map-link-selected"
        d={path(({ source, target }) => source === selected?.id || target === selected?.id)}
      />
    </>
  );
}
