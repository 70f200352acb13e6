import { clamp } from 'lodash-es';
import type { Desk } from '../book-editor-state';
import { nextGap } from './reordering';

const PAGE = 10;
const STRIDES: Readonly<Record<string, number>> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -PAGE,
  PageDown: PAGE,
  Home: -Infinity,
  End: Infinity,
};

/** The table, as its keys and clicks act on it. */
export interface TableState {
  readonly desk: Desk;
  readonly uids: readonly number[];
  readonly cursor: number;
  readonly readOnly: boolean;
  /** Absent while the rows are in an order that cannot be changed. */
  move?(uid: number, gap: number): void;
  /** Puts the cursor on an entry, and the focus on the control of its row that the selector names. */
  visit(uid: number, control: string): void;
}

/** The uids from one index to another, both included, in either direction. */
export function between(uids: readonly number[], one: number, other: number): number[] {
  return uids.slice(Math.min(one, other), Math.max(one, other) + 1);
}

function travel({ desk, uids, cursor, readOnly, move, visit }: TableState, event: KeyboardEvent, stride: number): void {
  const uid = uids[cursor] as number;
  const target = event.target as Element;
  const control = ['.rf-grip', '.rf-tick', '.rf-switch'].find((name) => target.matches(name)) ?? '.rf-row-title';
  if (move && (event.altKey || control === '.rf-grip')) {
    const gap = Math.abs(stride) === 1 ? nextGap(uids, desk.withSelection(uid), cursor, stride) : cursor + stride;
    move(uid, clamp(gap, 0, uids.length));
    visit(uid, control);
  } else {
    const next = clamp(cursor + stride, 0, uids.length - 1);
    if (event.shiftKey && !readOnly) desk.select(between(uids, cursor, next), true);
    visit(uids[next] as number, control);
  }
}

export function handleKey(table: TableState, event: KeyboardEvent): void {
  const { desk, uids, cursor, readOnly } = table;
  const stride = STRIDES[event.key];
  const uid = uids[cursor] as number;
  if (stride !== undefined) travel(table, event, stride);
  else if (readOnly) return;
  else if (event.key === 'a' && (event.ctrlKey || event.metaKey)) desk.select(uids, true);
  else if (event.key === ' ' && (event.target as Element).matches('.rf-row-title')) {
    desk.select([uid], !desk.selection.value.has(uid));
  } else return;
  event.preventDefault();
}
