import { groupsOf } from '../../lore/entry';
import { type Candidate, type IndexedBook, refOf } from '../indexed-book';
import { type Timer, timerLength, timerUnitOf } from '../timers';
import type { TimerUnit } from '../verdict';

/** A timer on a whole inclusion group. Its book and uid are those of the member that started it. */
export type GroupTimer = Timer & { readonly kind: 'groupCooldown'; readonly group: string };

export const isGroupTimer = (timer: Timer): timer is GroupTimer => timer.kind === 'groupCooldown';

/** The two rule sets have separate groups, and each counts in its own unit. So a unit and a name identify a group. */
const groupKey = (unit: TimerUnit, group: string): string => `${unit} ${group}`;

/** The group cooldowns of one scan: which groups are kept out, and which are afterwards. */
export class GroupCooldowns {
  /** For each group, the longest cooldown that a member sets. */
  readonly #lengths = new Map<string, number>();
  readonly #running = new Map<string, GroupTimer>();

  constructor(timers: readonly Timer[], books: readonly IndexedBook[]) {
    for (const book of books) {
      for (const entry of book.stats.withGroupCooldown) {
        for (const key of groupsOf(entry).map((group) => groupKey(timerUnitOf(book), group))) {
          this.#lengths.set(key, Math.max(entry.groupCooldown, this.#lengths.get(key) ?? 0));
        }
      }
    }
    for (const timer of timers.filter(isGroupTimer)) {
      const key = groupKey(timer.unit, timer.group);
      // Clearing the setting ends the timer. One from a book outside this scan, such as another character's, runs on.
      const isSet = this.#lengths.has(key) || !books.some(({ label }) => label.id === timer.book);
      if (timer.left > 0 && isSet) this.#running.set(key, timer);
    }
  }

  /** The cooldown that keeps one of the entry's groups out. It does not apply to the reply that started it. */
  blocking({ book, entry }: Candidate): GroupTimer | undefined {
    if (this.#running.size === 0) return undefined;
    return groupsOf(entry)
      .map((group) => this.#running.get(groupKey(timerUnitOf(book), group)))
      .find((timer) => timer && !timer.fresh);
  }

  /** The timers that run after the scan. A sticky member restarts its group's, which so counts from its last reply. */
  after(activations: readonly Candidate[]): GroupTimer[] {
    const timers = new Map(this.#running);
    for (const candidate of this.#lengths.size > 0 ? activations : []) {
      const unit = timerUnitOf(candidate.book);
      for (const group of groupsOf(candidate.entry)) {
        const length = this.#lengths.get(groupKey(unit, group));
        if (length === undefined) continue;
        const left = timerLength(length, unit);
        timers.set(groupKey(unit, group), {
          ...refOf(candidate),
          kind: 'groupCooldown',
          group,
          unit,
          left,
          fresh: true,
        });
      }
    }
    return [...timers.values()];
  }
}
