import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { BookSummary, StoredEntry } from '../../../../shared/lore/book';
import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import type { Desk } from '../book-editor-state';
import { searchWords } from '../search/search-words';
import { useTokenCounts } from '../use-token-counts';
import { EntryRow } from './entry-row';
import { isOwnOrder } from './sorting';
import { TableHead } from './table-head';
import { between, handleKey } from './table-keys';
import { useCursor } from './use-cursor';
import { useDrag } from './use-drag';
import { HEAD_HEIGHT, useVirtualRows } from './use-virtual-rows';
import './entry-table.css';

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

  const [cursor, setCursorUid] = useCursor(uids);
  const { rowHeight, indexes, reveal } = useVirtualRows(scroller, rows.length, cursor);
  const move = (uid: number, gap: number) => reportFailure(desk.move(rows, uid, gap));
  const { drag, start } = useDrag({ scroller, rowHeight, count: rows.length, drop: move });
  // Sorting goes by the estimates, and exact counts among them would look out of order.
  const tokensOf = useTokenCounts(desk.sort.value.by === 'tokens' ? [] : indexes.map((at) => rows[at]?.content ?? ''));

  const [visited, setVisited] = useState<{ control: string }>();
  const visit = (uid: number | undefined, control: string) => {
    setCursorUid(uid);
    setVisited({ control });
  };
  useLayoutEffect(() => {
    if (!visited) return;
    scroller.current?.querySelector<HTMLElement>(`${visited.control}[tabindex="0"]`)?.focus({ preventScroll: true });
    reveal(cursor);
  }, [visited]);

  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
    setCursorUid(undefined);
  }, [words, desk.sort.value, desk.filter.value]);

  const wasOpen = useRef(openUid);
  useEffect(() => {
    if (openUid === undefined && wasOpen.current !== undefined) visit(wasOpen.current, '.rf-row-title');
    else if (openUid !== undefined && uids.includes(openUid)) {
      setCursorUid(openUid);
      reveal(uids.indexOf(openUid));
    }
    wasOpen.current = openUid;
  }, [openUid]);

  /** The entry that a Shift-click selects from. */
  const anchor = useRef(Number.NaN);
  const select = (uid: number, index: number, extend: boolean) => {
    const from = extend && uids.includes(anchor.current) ? uids.indexOf(anchor.current) : index;
    desk.select(between(uids, from, index), !desk.selection.value.has(uid));
    anchor.current = uid;
  };
  const onKeyDown = (event: KeyboardEvent) =>
    handleKey({ desk, uids, cursor, readOnly, visit, move: movable ? move : undefined }, event);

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
                onSelect={(extend) => select(stored.uid, index, extend)}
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
