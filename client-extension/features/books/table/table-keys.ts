import { clamp } from 'lodash-es';
import type { BookEditorState } from '../book-editor-state';
import { nextGap } from './reordering';

const PAGE_ROWS = 10;
const ROW_OFFSETS: Readonly<Record<string, number>> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -PAGE_ROWS,
  PageDown: PAGE_ROWS,
  Home: -Infinity,
  End: Infinity,
};

/** What the keyboard handlers need from the table. */
export interface TableState {
  readonly editor: BookEditorState;
  readonly uids: readonly number[];
  readonly cursor: number;
  /** Absent while the rows cannot be reordered. */
  move?(uid: number, gap: number): void;
  /** Moves the cursor to an entry, and focuses the control in its row that matches the selector `control`. */
  focusRow(uid: number, control: string): void;
}

/** The uids from one index to another, both included, in either direction. */
export function between(uids: readonly number[], one: number, other: number): number[] {
  return uids.slice(Math.min(one, other), Math.max(one, other) + 1);
}

function handleNavigation(
  { editor, uids, cursor, move, focusRow }: TableState,
  event: KeyboardEvent,
  offset: number,
): void {
  const uid = uids[cursor] as number;
  const target = event.target as Element;
  const control =
    ['.rf-drag-handle', '.rf-checkbox', '.rf-switch'].find((name) => target.matches(name)) ?? '.rf-row-title';
  if (move && (event.altKey || control === '.rf-drag-handle')) {
    const gap = Math.abs(offset) === 1 ? nextGap(uids, editor.withSelection(uid), cursor, offset) : cursor + offset;
    move(uid, clamp(gap, 0, uids.length));
    focusRow(uid, control);
  } else {
    const next = clamp(cursor + offset, 0, uids.length - 1);
    if (event.shiftKey) editor.select(between(uids, cursor, next), true);
    focusRow(uids[next] as number, control);
  }
}

export function handleKey(table: TableState, event: KeyboardEvent): void {
  const { editor, uids, cursor } = table;
  const offset = ROW_OFFSETS[event.key];
  const uid = uids[cursor] as number;
  if (offset !== undefined) handleNavigation(table, event, offset);
  else if (event.key === 'a' && (event.ctrlKey || event.metaKey)) editor.select(uids, true);
  else if (event.key === ' ' && (event.target as Element).matches('.rf-row-title')) {
    editor.select([uid], !editor.selection.value.has(uid));
  } else return;
  event.preventDefault();
}
