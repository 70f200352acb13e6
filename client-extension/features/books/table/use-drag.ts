import { clamp } from 'lodash-es';
import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { HEADER_HEIGHT } from './use-virtual-rows';

/** Within this many pixels of the table's edge, a drag scrolls it: the further out, the faster. */
const SCROLL_EDGE_PX = 40;
const SCROLL_SPEED = 0.4;

interface DragOptions {
  readonly scroller: RefObject<HTMLElement>;
  readonly rowHeight: number;
  readonly count: number;
  drop(uid: number, gap: number): void;
}

export interface Drag {
  readonly uid: number;
  /** The dragged row's offset from the first row, in pixels. */
  readonly top: number;
  /** The index of the row before which it would be dropped. */
  readonly gap: number;
}

/** Dragging a row by its handle. Pointer events serve mouse and touch alike, which the drag-and-drop API does not. */
export function useDrag(options: DragOptions) {
  const [drag, setDrag] = useState<Drag>();
  const latest = useRef(options);
  latest.current = options;
  const gesture = useRef<AbortController>();
  useEffect(() => () => gesture.current?.abort(), []);

  function start(press: PointerEvent, uid: number): void {
    const box = options.scroller.current;
    if (!box || press.button !== 0) return;
    gesture.current?.abort();
    const controller = new AbortController();
    gesture.current = controller;
    const { signal } = controller;
    let pointerY: number | undefined;

    const locate = (clientY: number): Drag => {
      const { rowHeight, count } = latest.current;
      const y = clientY - box.getBoundingClientRect().top - HEADER_HEIGHT + box.scrollTop;
      const top = clamp(y - rowHeight / 2, 0, (count - 1) * rowHeight);
      return { uid, top, gap: clamp(Math.round(y / rowHeight), 0, count) };
    };
    const onFrame = () => {
      if (signal.aborted) return setDrag(undefined);
      requestAnimationFrame(onFrame);
      if (pointerY === undefined) return;
      const { top, bottom } = box.getBoundingClientRect();
      box.scrollTop +=
        SCROLL_SPEED * (pointerY - clamp(pointerY, top + HEADER_HEIGHT + SCROLL_EDGE_PX, bottom - SCROLL_EDGE_PX));
      setDrag(locate(pointerY));
    };
    const move = (event: PointerEvent) => {
      pointerY = event.clientY;
    };
    const release = (event: PointerEvent) => {
      controller.abort();
      if (pointerY !== undefined) latest.current.drop(uid, locate(event.clientY).gap);
    };
    const cancelOnEscape = (event: KeyboardEvent) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      controller.abort();
    };
    window.addEventListener('pointermove', move, { signal });
    window.addEventListener('pointerup', release, { signal });
    window.addEventListener('pointercancel', () => controller.abort(), { signal });
    window.addEventListener('keydown', cancelOnEscape, { signal, capture: true });
    onFrame();
  }

  return { drag, start };
}
