import { clamp } from 'lodash-es';
import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { HEAD_HEIGHT } from './use-virtual-rows';

/** Within this many pixels of the table's edge, a drag scrolls it: the further out, the faster. */
const EDGE = 40;
const SPEED = 0.4;

interface Track {
  readonly scroller: RefObject<HTMLElement>;
  readonly rowHeight: number;
  readonly count: number;
  drop(uid: number, gap: number): void;
}

export interface Drag {
  readonly uid: number;
  /** Where the row is held, in pixels from the first row. */
  readonly top: number;
  /** It would land before the row at this index. */
  readonly gap: number;
}

/** Dragging a row by its handle. Pointer events serve mouse and touch alike, which the drag-and-drop API does not. */
export function useDrag(track: Track) {
  const [drag, setDrag] = useState<Drag>();
  const latest = useRef(track);
  latest.current = track;
  const gesture = useRef<AbortController>();
  useEffect(() => () => gesture.current?.abort(), []);

  function start(press: PointerEvent, uid: number): void {
    const box = track.scroller.current;
    if (!box || press.button !== 0) return;
    gesture.current?.abort();
    const controller = new AbortController();
    gesture.current = controller;
    const { signal } = controller;
    let pointer: number | undefined;

    const locate = (clientY: number): Drag => {
      const { rowHeight, count } = latest.current;
      const y = clientY - box.getBoundingClientRect().top - HEAD_HEIGHT + box.scrollTop;
      const top = clamp(y - rowHeight / 2, 0, (count - 1) * rowHeight);
      return { uid, top, gap: clamp(Math.round(y / rowHeight), 0, count) };
    };
    const follow = () => {
      if (signal.aborted) return setDrag(undefined);
      requestAnimationFrame(follow);
      if (pointer === undefined) return;
      const { top, bottom } = box.getBoundingClientRect();
      box.scrollTop += SPEED * (pointer - clamp(pointer, top + HEAD_HEIGHT + EDGE, bottom - EDGE));
      setDrag(locate(pointer));
    };
    const move = (event: PointerEvent) => {
      pointer = event.clientY;
    };
    const release = (event: PointerEvent) => {
      controller.abort();
      if (pointer !== undefined) latest.current.drop(uid, locate(event.clientY).gap);
    };
    const giveUp = (event: KeyboardEvent) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      controller.abort();
    };
    window.addEventListener('pointermove', move, { signal });
    window.addEventListener('pointerup', release, { signal });
    window.addEventListener('pointercancel', () => controller.abort(), { signal });
    window.addEventListener('keydown', giveUp, { signal, capture: true });
    follow();
  }

  return { drag, start };
}
