import {
  defaultRangeExtractor,
  elementScroll,
  observeElementOffset,
  observeElementRect,
  type Range,
  Virtualizer,
} from '@tanstack/virtual-core';
import { sortBy, union } from 'lodash-es';
import type { RefObject } from 'preact';
import { useCallback, useLayoutEffect, useReducer, useState } from 'preact/hooks';

export const HEADER_HEIGHT = 36;

/** A row's height in pixels: two lines of text at the user's font size. */
function measureRow(): number {
  return Math.round(3.5 * (Number.parseFloat(getComputedStyle(document.body).fontSize) || 15));
}

/**
 * Chooses the rows to render. The row at `pinned` is always among them, so that it keeps the focus or an ongoing touch.
 */
export function useVirtualRows(scroller: RefObject<HTMLElement>, count: number, pinned: number) {
  const [rowHeight] = useState(measureRow);
  const [, redraw] = useReducer<number, void>((draws) => draws + 1, 0);
  const rangeExtractor = useCallback(
    (range: Range) => sortBy(union(defaultRangeExtractor(range), pinned < range.count ? [pinned] : [])),
    [pinned],
  );
  const options = {
    count,
    rangeExtractor,
    observeElementRect,
    observeElementOffset,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    scrollToFn: elementScroll,
    onChange: () => redraw(),
    overscan: 3,
    scrollMargin: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
  };
  const [virtualizer] = useState(() => new Virtualizer<HTMLElement, HTMLElement>(options));
  virtualizer.setOptions(options);
  useLayoutEffect(() => virtualizer._didMount(), []);
  useLayoutEffect(() => virtualizer._willUpdate());
  return {
    rowHeight,
    indexes: virtualizer.getVirtualIndexes(),
    reveal: (index: number) => virtualizer.scrollToIndex(index),
  };
}
