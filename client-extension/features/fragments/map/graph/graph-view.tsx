import { minBy } from 'lodash-es';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { PathStep } from '../../../../../shared/fragments/map/find-path';
import type { MapNode, NeuralMap } from '../../../../../shared/fragments/map/graph';
import { prefersReducedMotion } from '../../../../host/page/motion';
import { t } from '../../../../host/translate';
import { Button, IconButton } from '../../../../ui/controls/button';
import type { Connections } from '../connections';
import { chain, type Drawing, type Line, overview, surroundings } from '../drawing';
import type { Selection } from '../use-selection';
import { labelOffset, labelWidth, legibleLabels } from './labels';
import { Layout, roomIn } from './layout';
import { NodeShape, radiusOf } from './node-shape';
import { useGestures, ZOOM_STEP } from './use-gestures';
import { fitted, type Point, type Size, toScreen, type View, zoomed } from './viewport';

/** How many pixels outside a node or its label a tap may land and still select it. */
const TAP_MARGIN = 16;
const MAX_SURROUNDINGS = 13;
const LINE_KINDS: readonly Line['kind'][] = ['mention', 'tie', 'strong-tie', 'key', 'linked', 'relation'];

export interface MapViewProps {
  readonly map: NeuralMap;
  readonly connections: Connections;
  /** The nodes that match the search, or `undefined` while the search box is empty. */
  readonly matches: readonly MapNode[] | undefined;
  readonly selection: Selection;
}

interface GraphViewProps extends MapViewProps {
  /** The overview's layout. */
  readonly layout: Layout;
  readonly path: { readonly ends: readonly [MapNode, MapNode]; readonly steps: readonly PathStep[] } | undefined;
}

function useSize() {
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    // A frame that is not displayed measures nothing, and a layout needs some area.
    const measure = () => setSize({ width: element.clientWidth || 380, height: element.clientHeight || 480 });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return { frame, size };
}

/** What is drawn in place of the overview: a path, a node's surroundings, or those of the search's matches. */
function closeUp({ map, connections, matches, selection, path }: GraphViewProps, size: Size): Drawing | undefined {
  if (path) return chain(path.ends, path.steps);
  const room = roomIn(size);
  if (selection.isPicking)
    return matches ? surroundings(matches, map, connections, room) : overview(map, connections, room);
  if (selection.node) {
    return surroundings([selection.node], map, connections, Math.min(room, MAX_SURROUNDINGS));
  }
  return matches && surroundings(matches, map, connections, Math.min(room, MAX_SURROUNDINGS * matches.length));
}

function useDrawing(props: GraphViewProps, size: Size, screens: number) {
  const { map, connections, matches, selection, path } = props;
  const [initialIds] = useState(() => new Set(map.nodes.map(({ id }) => id)));
  // The overview keeps its size while the details cover a part of it.
  const fullSize = useRef(size);
  if (!selection.node || fullSize.current.width === 0) fullSize.current = size;
  const room = roomIn(fullSize.current) * screens;
  const whole = useMemo(() => overview(map, connections, room), [map, room]);
  const near = useMemo(() => closeUp(props, size), [map, matches, selection.node, selection.isPicking, path, size]);
  const layout = useMemo(() => (near ? new Layout() : props.layout), [near, props.layout]);
  const drawing = near ?? whole;
  const isMeasured = size.width > 0;
  useLayoutEffect(() => {
    if (isMeasured) layout.arrange(drawing, near ? size : fullSize.current, Boolean(near) || prefersReducedMotion());
    return () => layout.stop();
  }, [layout, drawing, isMeasured]);
  const isNew = ({ id }: MapNode) => !initialIds.has(id);
  return { drawing, positions: layout.positions.value, isNew, left: near ? undefined : whole.left };
}

export function GraphView(props: GraphViewProps) {
  const { connections, matches, selection } = props;
  const { frame, size } = useSize();
  // Until the user pans or zooms, the view is fitted to the map as it grows.
  const [userView, setUserView] = useState<View>();
  /** How many screens' worth of nodes the overview has. */
  const [screens, setScreens] = useState(1);
  const { drawing, positions, isNew, left } = useDrawing(props, size, screens);
  const shownFor = [matches?.map(({ id }) => id).join(), selection.node?.id, selection.other?.id, screens];
  useEffect(() => setUserView(undefined), [...shownFor, selection.isPicking]);

  const view = userView ?? fitted([...positions.values()], size);
  const move = (change: (view: View) => View) => setUserView((current) => change(current ?? view));
  const drawn = drawing.nodes.flatMap((node) => {
    const place = positions.get(node.id);
    return place ? { node, radius: radiusOf(node, view.scale), ...toScreen(place, view, size) } : [];
  });
  const labelled = legibleLabels(
    drawn.map(({ node, ...dot }) => ({ ...node, ...dot, minor: drawing.nodes.indexOf(node) > MAX_SURROUNDINGS })),
    size,
  );

  const gestures = useGestures(move, (tap) => {
    const gap = ({ node, x, y, radius }: (typeof drawn)[number]) => {
      const [across, down] = [tap.x + size.width / 2 - x, tap.y + size.height / 2 - y];
      const toLabel = Math.hypot(
        Math.max(0, Math.abs(across) - labelWidth(node.label) / 2),
        down - labelOffset(radius),
      );
      return Math.min(Math.hypot(across, down) - radius, labelled.has(node.id) ? toLabel : TAP_MARGIN);
    };
    const nearest = minBy(drawn, gap);
    selection.choose(nearest && gap(nearest) < TAP_MARGIN ? nearest.node.id : undefined);
  });

  return (
    <>
      <div ref={frame} class="rf-map-frame">
        <svg
          role="img"
          aria-label={t`The map. Arrow keys move it, plus and minus zoom, and the list view has the same content.`}
          tabindex={0}
          {...gestures}
        >
          <Lines lines={drawing.lines} at={new Map(drawn.map((dot) => [dot.node.id, dot]))} />
          {[...drawn].reverse().map((dot) => (
            <NodeShape
              key={dot.node.id}
              {...dot}
              labelled={labelled.has(dot.node.id)}
              state={{
                selected:
                  dot.node === selection.node || dot.node === selection.other || Boolean(matches?.includes(dot.node)),
                new: isNew(dot.node),
                keyed: connections.get(dot.node.id)?.some(({ link }) => link.kind === 'key') ?? false,
              }}
            />
          ))}
        </svg>
      </div>
      {!selection.node && (
        <div class="rf-map-zoom">
          {left !== undefined && (left > 0 || screens > 1) && (
            <Button variant="quiet" repeatable onClick={() => setScreens(left > 0 ? screens * 2 : 1)}>
              {left > 0 ? t`Show more (${left} left)` : t`Show fewer`}
            </Button>
          )}
          <span class="rf-grow" />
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
      )}
    </>
  );
}

/** Draws the lines as a few long SVG paths, which are far cheaper to update than one element for each. */
function Lines({ lines, at }: { lines: readonly Line[]; at: ReadonlyMap<string, Point> }) {
  const segment = ({ source, target }: Line) => {
    const [from, to] = [at.get(source), at.get(target)];
    return from && to ? `M${from.x.toFixed(1)} ${from.y.toFixed(1)}L${to.x.toFixed(1)} ${to.y.toFixed(1)}` : '';
  };
  return (
    <>
      {LINE_KINDS.map((kind) => (
        <path
          key={kind}
          class={`rf-map-line rf-map-line-${kind}`}
          d={lines
            .filter((line) => line.kind === kind)
            .map(segment)
            .join('')}
        />
      ))}
    </>
  );
}
