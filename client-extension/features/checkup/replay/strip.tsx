/** More columns than this are too thin to see on a phone, so a longer chat's turns share them. */
const MOST_COLUMNS = 100;
/** The least height of a bar, so that one turn among many still shows. */
const LEAST = 0.3;

/** A turn and how much happened on it. */
export type Tally = readonly (readonly [turn: number, amount: number])[];

const columnsFor = (turns: number): number => Math.min(turns, MOST_COLUMNS);
const columnOf = (turn: number, turns: number): number => Math.floor((turn * columnsFor(turns)) / turns);

/** For each column, the mean amount of its turns. */
export function columnMeans(tally: Tally, turns: number): number[] {
  const columns = columnsFor(turns);
  const firstTurn = (column: number) => Math.ceil((column * turns) / columns);
  const sums = Array<number>(columns).fill(0);
  for (const [turn, amount] of tally) sums[columnOf(turn, turns)] = (sums[columnOf(turn, turns)] ?? 0) + amount;
  return sums.map((sum, column) => sum / (firstTurn(column + 1) - firstTurn(column)));
}

interface StripProps {
  readonly turns: number;
  readonly fired: Tally;
  readonly cut: Tally;
  readonly chosen: number | undefined;
  /** Says the same in words. */
  readonly label: string;
}

/** The chat from left to right. What fired rises from the line, and what the budget cut hangs below it. */
export function Strip({ turns, fired, cut, chosen, label }: StripProps) {
  const [above, below] = [columnMeans(fired, turns), columnMeans(cut, turns)];
  const bars = (means: readonly number[], reach: number) => {
    const tallest = Math.max(1, ...means);
    const height = (mean: number) => reach * (tallest > 1 ? Math.max(0.06, mean / tallest) : Math.max(LEAST, mean));
    return means.map((mean, column) => (mean > 0 ? `M${column + 0.08} 0h.84v${height(mean)}h-.84z` : '')).join('');
  };
  return (
    <svg class="rf-strip" viewBox={`0 -2 ${above.length} 3`} preserveAspectRatio="none" role="img" aria-label={label}>
      {chosen !== undefined && <rect class="rf-strip-chosen" x={columnOf(chosen, turns)} y={-2} width={1} height={3} />}
      <path class="rf-strip-fired" d={bars(above, -1.9)} />
      <path class="rf-strip-cut" d={bars(below, 0.9)} />
      <path class="rf-strip-line" d={`M0 0H${above.length}`} />
    </svg>
  );
}
