import { clamp } from 'lodash-es';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { BookSummary, StoredEntry } from '../../../../shared/lore/book';
import { t } from '../../../host/translate';
import { type Desk, reportFailure } from '../desk';
import { useTokenCounts } from '../use-token-counts';
import { EntryRow } from './entry-row';
import { searchWords } from './filtering';
import { nextGap } from './reordering';
import { isOwnOrder } from './sorting';
import { TableHead } from './table-head';
import { useDrag } from './use-drag';
import { HEAD_HEIGHT, useVirtualRows } from './use-virtual-rows';
import './entry-table.css';

const PAGE = 10;
const STRIDES: Readonly<Record<string, number>> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -PAGE,
  PageDown: PAGE,
  Home: -Infinity,
  End: Infinity,
};

export interface EntryTableProps {
  readonly desk: Desk;
  readonly book: BookSummary;
  readonly rows: readonly StoredEntry[];
  readonly openUid: number | undefined;
}

export function EntryTable({ desk, book, rows, openUid }: EntryTableProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const uids = useMemo(() => rows.map(({ uid }) => uid), [rows]);
  const words = useMemo(() => searchWords(desk.query.value), [desk.query.value]);
  const readOnly = book.link !== null;
  const movable = !readOnly && isOwnOrder(desk.sort.value) && words.length === 0;

  const [cursorUid, setCursorUid] = useState(openUid);
  const cursor = Math.max(0, uids.indexOf(cursorUid ?? Number.NaN));
  const { rowHeight, indexes, reveal } = useVirtualRows(scroller, rows.length, cursor);
  const move = (uid: number, gap: number) => reportFailure(desk.move(rows, uid, gap));
  const { drag, start } = useDrag({ scroller, rowHeight, count: rows.length, drop: move });
  // Sorting goes by the estimates, and exact counts among them would look out of order.
  const tokensOf = useTokenCounts(desk.sort.value.by === 'tokens' ? [] : indexes.map((at) => rows[at]?.content ?? ''));

  /** The control of the cursor's row that takes the focus after the next draw. */
  const wanted = useRef<string>();
  useLayoutEffect(() => {
    if (wanted.current === undefined) return;
    scroller.current?.querySelector<HTMLElement>(`${wanted.current}[tabindex="0"]`)?.focus({ preventScroll: true });
    reveal(cursor);
    wanted.current = undefined;
  });

  useLayoutEffect(() => scroller.current?.scrollTo({ top: 0 }), [words, desk.sort.value, desk.filter.value]);
  const wasOpen = useRef(openUid);
  useEffect(() => {
    if (openUid !== undefined) setCursorUid(openUid);
    if (openUid !== undefined && uids.includes(openUid)) reveal(uids.indexOf(openUid));
    const closed = openUid === undefined && wasOpen.current !== undefined;
    if (closed)
      scroller.current?.querySelector<HTMLElement>('.rf-row-title[tabindex="0"]')?.focus({ preventScroll: true });
    wasOpen.current = openUid;
  }, [openUid]);

  const anchor = useRef<number>();
  const select = (index: number, extend: boolean) => {
    const uid = uids[index] as number;
    const from = extend && uids.includes(anchor.current ?? Number.NaN) ? uids.indexOf(anchor.current as number) : index;
    desk.select(uids.slice(Math.min(from, index), Math.max(from, index) + 1), !desk.selection.value.has(uid));
    anchor.current = uid;
  };

  const carry = (uid: number, stride: number) => {
    const gap = Math.abs(stride) === 1 ? nextGap(uids, desk.withSelection(uid), cursor, stride) : cursor + stride;
    move(uid, clamp(gap, 0, uids.length));
  };

  const walk = (stride: number, extend: boolean) => {
    const next = clamp(cursor + stride, 0, uids.length - 1);
    if (extend) desk.select(uids.slice(Math.min(cursor, next), Math.max(cursor, next) + 1), true);
    setCursorUid(uids[next]);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const uid = uids[cursor];
    const stride = STRIDES[event.key];
    const target = event.target as Element;
    if (uid === undefined) return;
    if (stride !== undefined) {
      wanted.current =
        ['.rf-grip', '.rf-tick', '.rf-switch'].find((control) => target.matches(control)) ?? '.rf-row-title';
      if (movable && (event.altKey || wanted.current === '.rf-grip')) carry(uid, stride);
      else walk(stride, event.shiftKey && !readOnly);
    } else if (readOnly) return;
    else if (event.key === 'a' && (event.ctrlKey || event.metaKey)) desk.select(uids, true);
    else if (event.key === ' ' && target.matches('.rf-row-title')) select(cursor, event.shiftKey);
    else return;
    event.preventDefault();
  };

  return (
    <div
      ref={scroller}
      class="rf-entry-table"
      style={{ '--rf-row': `${rowHeight}px`, '--rf-head': `${HEAD_HEIGHT}px` }}
    >
      <table aria-label={t`Entries`} aria-rowcount={rows.length + 1}>
        <TableHead desk={desk} uids={uids} readOnly={readOnly} />
        <tbody style={{ height: rows.length * rowHeight }} onKeyDown={onKeyDown}>
          {indexes.map((index) => {
            const stored = rows[index] as StoredEntry;
            const isDragged = drag?.uid === stored.uid;
            return (
              <EntryRow
                key={stored.uid}
                {...{ desk, book, stored, index, words, isDragged }}
                top={isDragged ? drag.top : index * rowHeight}
                tokens={tokensOf(stored.content)}
                isOpen={stored.uid === openUid}
                hasCursor={index === cursor}
                onCursor={() => setCursorUid(stored.uid)}
                onSelect={(extend) => select(index, extend)}
                onGrip={movable ? (press) => start(press, stored.uid) : undefined}
              />
            );
          })}
        </tbody>
      </table>
      {drag && <div class="rf-drop-line" style={{ top: HEAD_HEIGHT + drag.gap * rowHeight }} />}
    </div>
  );
}
