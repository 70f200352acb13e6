import type { Candidate } from './indexed-book';
import type { ActiveBook, Tier, WorldInfoSettings } from './scan-input';

export type Ranking = (a: Candidate, b: Candidate) => number;

/** Tiers in one list compete by order. Between lists, the earlier wins outright. */
const BANDS: Readonly<Record<WorldInfoSettings['firstTier'], readonly (readonly Tier[])[]>> = {
  character: [['chat'], ['persona'], ['character'], ['global']],
  global: [['chat'], ['persona'], ['global'], ['character']],
  neither: [['chat'], ['persona'], ['global', 'character']],
};

const byHighestOrder: Ranking = (a, b) => b.entry.insertion_order - a.entry.insertion_order;

/** The order in which entries queue for dice and for the budget. */
export function rankingOf(books: readonly ActiveBook[], { firstTier }: WorldInfoSettings): Ranking {
  const bands = BANDS[firstTier].map((tiers) =>
    tiers.flatMap((tier) => books.filter((active) => active.tier === tier)),
  );
  const seats = new Map(
    bands.flatMap((band, rank) => band.map((active) => [active.book, { rank, seat: seatIn(band, active) }] as const)),
  );
  const seatOf = ({ book }: Candidate) => seats.get(book) ?? { rank: 0, seat: 0 };
  const asListed: Ranking = (a, b) => seatOf(a).seat - seatOf(b).seat || a.indexInBook - b.indexInBook;

  // With an order missing, the comparison is inconsistent, and only sorting everything gives SillyTavern's result.
  if (books.some(({ book }) => book.stats.hasUnordered)) {
    const sorted = bands.flatMap((band) =>
      band
        .flatMap(({ book }) => book.candidates())
        .sort(asListed)
        .sort(byHighestOrder),
    );
    const ranks = new Map(sorted.map((candidate, rank) => [candidate, rank]));
    return (a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0);
  }
  return (a, b) => seatOf(a).rank - seatOf(b).rank || byHighestOrder(a, b) || asListed(a, b);
}

function seatIn(band: readonly ActiveBook[], active: ActiveBook): number {
  return active.placedByHost ? band.findIndex(({ tier }) => tier === active.tier) : band.indexOf(active);
}
