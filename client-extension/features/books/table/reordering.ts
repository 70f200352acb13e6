/** The new order after the `moving` uids are put together just before the row at index `gap`. */
export function withMoved(uids: readonly number[], moving: ReadonlySet<number>, gap: number): number[] {
  const stays = (uid: number) => !moving.has(uid);
  const cut = Math.max(0, gap);
  return [
    ...uids.slice(0, cut).filter(stays),
    ...uids.filter((uid) => moving.has(uid)),
    ...uids.slice(cut).filter(stays),
  ];
}

/** The range of `after` that differs from `before`, which is all that a move has to write. */
export function movedSpan(before: readonly number[], after: readonly number[]): number[] {
  const differs = (uid: number, index: number) => uid !== before[index];
  const start = after.findIndex(differs);
  return start === -1 ? [] : after.slice(start, after.findLastIndex(differs) + 1);
}

/** The gap that takes the moving uids one row up (a `step` of -1) or down (1) from the row at `index`. */
export function nextGap(uids: readonly number[], moving: ReadonlySet<number>, index: number, step: number): number {
  let neighbour = index;
  while (moving.has(uids[neighbour] ?? Number.NaN)) neighbour += step;
  return step === 1 ? neighbour + 1 : neighbour;
}
