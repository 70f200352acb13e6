/** More columns would be too thin to see on a phone, so in a longer chat several replies share one. */
const MAX_COLUMNS = 100;
/** The minimum height of a bar, so that one reply among many is still visible. */
const MIN_BAR_HEIGHT = 0.3;

/** Pairs of a reply's number and the amount to plot for it. */
export type ReplyAmounts = readonly (readonly [reply: number, amount: number])[];

const columnsFor = (replies: number): number => Math.min(replies, MAX_COLUMNS);
const columnOf = (reply: number, replies: number): number => Math.floor((reply * columnsFor(replies)) / replies);

/** For each column, the mean amount of its replies. */
export function columnMeans(amounts: ReplyAmounts, replies: number): number[] {
  const columns = columnsFor(replies);
  const firstReply = (column: number) => Math.ceil((column * replies) / columns);
  const sums = Array<number>(columns).fill(0);
  for (const [reply, amount] of amounts)
    sums[columnOf(reply, replies)] = (sums[columnOf(reply, replies)] ?? 0) + amount;
  return sums.map((sum, column) => sum / (firstReply(column + 1) - firstReply(column)));
}

interface StripProps {
  readonly replies: number;
  readonly fired: ReplyAmounts;
  readonly cut: ReplyAmounts;
  readonly chosen: number | undefined;
  /** A text alternative for screen readers. */
  readonly label: string;
}

/** A bar chart of the chat from left to right: activations above the line, and budget cuts below it. */
export function Strip({ replies, fired, cut, chosen, label }: StripProps) {
  const [above, below] = [columnMeans(fired, replies), columnMeans(cut, replies)];
  const bars = (means: readonly number[], reach: number) => {
    const tallest = Math.max(1, ...means);
    const height = (mean: number) =>
      reach * (tallest > 1 ? Math.max(0.06, mean / tallest) : Math.max(MIN_BAR_HEIGHT, mean));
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
