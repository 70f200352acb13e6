import type { RuleSet } from '../lore/rule-set';
import { type Candidate, firstWithSameUid, type IndexedBook, refOf } from './indexed-book';
import type { EntryRef, TimerUnit } from './verdict';

export const TIMER_UNITS: Readonly<Record<RuleSet, TimerUnit>> = { sillytavern: 'messages', roleforge: 'replies' };

export const timerUnitOf = ({ label }: IndexedBook): TimerUnit => TIMER_UNITS[label.settings.rules];

export type EntryTimerKind = 'sticky' | 'cooldown';

/** A running Sticky or Cooldown effect on one entry, or the cooldown of an inclusion group that it started. */
export interface Timer extends EntryRef {
  readonly kind: EntryTimerKind | 'groupCooldown';
  /** The group's name, in a `groupCooldown`. */
  readonly group?: string;
  readonly unit: TimerUnit;
  /** The timer is in effect while this is above 0. */
  readonly left: number;
  /** True if the latest scan started the timer and the chat has not grown since. */
  readonly fresh: boolean;
  /** The id of the record that started the timer. Absent until it is recorded. */
  readonly startedBy?: string;
}

/** Counts the timers down by the messages and replies that were added to the chat. */
export function advanceTimers(timers: readonly Timer[], elapsed: Readonly<Record<TimerUnit, number>>): Timer[] {
  return timers.flatMap((timer) => {
    if (elapsed[timer.unit] > 0) return { ...timer, left: timer.left - elapsed[timer.unit], fresh: false };
    // SillyTavern forgets a timer when a scan repeats on a chat that has not grown, as in a second continue.
    return timer.fresh && timer.unit === 'messages' ? [] : timer;
  });
}

/** The timers of one scan: which entries are sticky or on cooldown, and which timers run afterwards. */
export class ScanTimers {
  readonly sticky = new Map<Candidate, Timer>();
  readonly cooldown = new Map<Candidate, Timer>();
  /** The timers of entries that are not in this scan, such as another group member's. They are passed on unchanged. */
  readonly #absent: Timer[] = [];

  constructor(timers: readonly Timer[], find: (ref: EntryRef) => Candidate | undefined) {
    // Cooldowns go first, so that the cooldown started by an expired sticky timer replaces one that ran alongside it.
    const ordered = timers.toSorted((a, b) => Number(a.kind === 'sticky') - Number(b.kind === 'sticky'));
    for (const timer of ordered) this.#add(timer, find(timer));
  }

  #add(timer: Timer, candidate: Candidate | undefined): void {
    if (timer.kind === 'groupCooldown') return;
    if (!candidate) {
      if (timer.left > 0) this.#absent.push(timer);
      return;
    }
    const { entry } = candidate;
    if (!entry[timer.kind]) return;
    if (timer.left > 0) this[timer.kind].set(candidate, timer);
    else if (timer.kind === 'sticky' && entry.cooldown) {
      this.cooldown.set(candidate, { ...timer, kind: 'cooldown', left: entry.cooldown, fresh: false });
    }
  }

  /** Every entry for which `isSticky` is true, including those that repeat a sticky entry's uid in their file. */
  stickyCandidates(): Candidate[] {
    const books = new Set([...this.sticky.keys()].map(({ book }) => book));
    const duplicates = [...books].flatMap((book) =>
      [...book.duplicateUids.keys()].flatMap((uid) => book.get(uid) ?? []),
    );
    return [...this.sticky.keys(), ...duplicates.filter((candidate) => this.isSticky(candidate))];
  }

  isSticky(candidate: Candidate): boolean {
    return this.sticky.has(firstWithSameUid(candidate));
  }

  /** The cooldown that blocks an entry. A cooldown does not apply to the reply that started it. */
  cooldownOf(candidate: Candidate): Timer | undefined {
    const timer = this.cooldown.get(firstWithSameUid(candidate));
    return timer?.fresh ? undefined : timer;
  }

  /** The timers that run after the scan, including those that its activations start. */
  after(activations: readonly Candidate[]): Timer[] {
    const started = activations.flatMap((activation) =>
      (['sticky', 'cooldown'] as const)
        .filter((kind) => activation.entry[kind] > 0 && !this[kind].has(activation))
        .map((kind): Timer => {
          const unit = timerUnitOf(activation.book);
          return { ...refOf(activation), kind, unit, left: timerLength(activation.entry[kind], unit), fresh: true };
        }),
    );
    return [...this.#absent, ...this.sticky.values(), ...this.cooldown.values(), ...started];
  }
}

/** A new timer's `left`. N replies means N more, while SillyTavern's N messages include the one being written. */
export const timerLength = (setting: number, unit: TimerUnit): number => setting + (unit === 'replies' ? 1 : 0);

/** How much longer a sticky entry stays after this reply, as shown to the user. */
export function leftAfterReply({ unit, left }: Timer): number {
  return unit === 'replies' ? left - 1 : left;
}
