/** More columns than this are too thin to see on a phone, so a longer chat's turns share them. */
const MOST_COLUMNS = 100;
/** The least height of a bar, so that one turn among many still shows. */
const LEAST = 0.3;

/** A turn and how much happened on it. */
export type Tally = readonly (readonly [reply: number, amount: number])[];

const columnsFor = (replies: number): number => Math.min(replies, MOST_COLUMNS);
const columnOf = (reply: number, replies: number): number => Math.floor((reply * columnsFor(replies)) / replies);

/** For each column, the mean amount of its turns. */
export function columnMeans(tally: Tally, replies: number): number[] {
  const columns = columnsFor(replies);
  const firstReply = (column: number) => Math.ceil((column * replies) / columns);
  const sums = Array<number>(columns).fill(0);
  for (const [reply, amount] of tally) sums[columnOf(reply, replies)] = (sums[columnOf(reply, replies)] ?? 0) + amount;
  return sums.map((sum, column) => sum / (firstReply(column + 1) - firstReply(column)));
}

interface StripProps {
  readonly replies: number;
  readonly fired: Tally;
  readonly cut: Tally;
  readonly chosen: number | undefined;
  /** Says the same in words. */
  readonly label: string;
}

/** The chat from left to right. What fired rises from the line, and what the budget cut hangs below it. */
export function Strip({ replies, fired, cut, chosen, label }: StripProps) {
  const [above, below] = [columnMeans(fired, replies), columnMeans(cut, replies)];
  const bars = (means: readonly number[], reach: number) => {
    const tallest = Math.max(1, ...means);
    const height = (mean: number) => reach * (tallest > 1 ? Math.max(0.06, mean / tallest) : Math.max(LEAST, mean));
    return means.map((mean, column) => (mean > 0 ? `M${column + 0.08} 0h.84v${height(mean)}h-.84z` : '')).join('');
  };
  return (
    <svg class="rf-strip" viewBox={`0 -2 ${above.length} 3`} preserveAspectRatio="none" role="img" aria-label={label}>
      {chosen !== undefined && (
        <rect class="rf-strip-chosen" x={columnOf(chosen, replies)} y={-2} width={1} height={3} />
      )}
      <path class="rf-strip-fired" d={bars(above, -1.9)} />
      <path class="rf-strip-cut" d={bars(below, 0.9)} />
      <path class="rf-strip-line" d={`M0 0H${above.length}`} />
    </svg>
  );
}
