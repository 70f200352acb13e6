import { type Candidate, refOf } from '../engine/indexed-book';
import type { Rejection } from '../engine/verdict';
import { groupsOf } from '../lore/entry';
import type { LoreRecord, RecordedEntry } from './record';
import { recordedEntry } from './recorded-entries';

/** For an entry that would be put forward and is not among a record's misses: what the record shows stopped it. */
export function inferRejection(
  { entry, book }: Candidate,
  injected: readonly Candidate[],
  record: LoreRecord,
): Rejection | undefined {
  const groups = groupsOf(entry);
  for (const rival of injected) {
    const group = groupsOf(rival.entry).find((name) => groups.includes(name));
    if (group === undefined || rival.book.label.settings.rules !== book.label.settings.rules) continue;
    const winner = refOf(rival);
    return { reason: 'lost-group', group, winner, by: winningRule(rival, entry, recordedEntry(record, winner)) };
  }

  const { detail } = record;
  const own = detail?.books.find((budget) => budget.book === book.label.id);
  // Only `sillytavern` books can be without a budget of their own, so a cut in such a book ended theirs.
  const ended =
    book.label.settings.rules === 'sillytavern' && detail?.books.some(({ cut, limit }) => cut > 0 && limit === null);
  if (detail && !entry.ignoreBudget && (ended || own?.cut)) {
    const limit = Math.min((own?.cut ? own.limit : null) ?? Infinity, detail.budget);
    return { reason: 'over-budget', budget: limit < detail.budget ? 'book' : 'shared', limit };
  }
  return entry.useProbability && entry.probability < 100
    ? { reason: 'lost-roll', chance: entry.probability }
    : undefined;
}

/** SillyTavern's own scan does not say how a group was won, but the entries mostly do. */
function winningRule(winner: Candidate, loser: Candidate['entry'], recorded: RecordedEntry | undefined) {
  if (recorded?.group) return recorded.group.by;
  if (recorded?.cause?.reason === 'sticky') return 'sticky';
  if (winner.entry.groupOverride) return 'priority';
  return loser.useGroupScoring ? 'score' : 'roll';
}
