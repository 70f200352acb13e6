import { type Candidate, firstWithSameUid, refOf } from './indexed-book';
import type { EntryRef, TimerUnit } from './verdict';

export interface Timer extends EntryRef {
  readonly kind: 'sticky' | 'cooldown';
  readonly unit: TimerUnit;
  /** It holds while this is above 0. */
  readonly left: number;
  /** Started by the latest scan, and the chat has not moved on since. */
  readonly fresh: boolean;
  /** The id of the record that started it. Absent until it is recorded. */
  readonly startedBy?: string;
}

/** The timers as they stand once the chat has grown. */
export function advanceTimers(timers: readonly Timer[], elapsed: Readonly<Record<TimerUnit, number>>): Timer[] {
  return timers.flatMap((timer) => {
    if (elapsed[timer.unit] > 0) return { ...timer, left: timer.left - elapsed[timer.unit], fresh: false };
    // SillyTavern forgets a timer when a scan repeats on a chat that has not grown, as in a second continue.
    return timer.fresh && timer.unit === 'messages' ? [] : timer;
  });
}

/** The timers of one scan: which entries they hold in or keep out, and what runs on afterwards. */
export class ScanTimers {
  readonly sticky = new Map<Candidate, Timer>();
  readonly cooldown = new Map<Candidate, Timer>();
  /** For entries that are not in this scan, such as another group member's. */
  readonly #idle: Timer[] = [];

  constructor(timers: readonly Timer[], find: (ref: EntryRef) => Candidate | undefined) {
    // Cooldowns first, so that the one that follows a sticky spell replaces any that ran beside it.
    const ordered = timers.toSorted((a, b) => Number(a.kind === 'sticky') - Number(b.kind === 'sticky'));
    for (const timer of ordered) this.#place(timer, find(timer));
  }

  #place(timer: Timer, candidate: Candidate | undefined): void {
    if (!candidate) {
      if (timer.left > 0) this.#idle.push(timer);
      return;
    }
    const { entry } = candidate;
    if (!entry[timer.kind]) return;
    if (timer.left > 0) this[timer.kind].set(candidate, timer);
    else if (timer.kind === 'sticky' && entry.cooldown) {
      this.cooldown.set(candidate, { ...timer, kind: 'cooldown', left: entry.cooldown, fresh: false });
    }
  }

  isSticky(candidate: Candidate): boolean {
    return this.sticky.has(firstWithSameUid(candidate));
  }

  /** A cooldown does not keep an entry out of the very reply that started it. */
  cooldownOf(candidate: Candidate): Timer | undefined {
    const timer = this.cooldown.get(firstWithSameUid(candidate));
    return timer?.fresh ? undefined : timer;
  }

  /** All that run after the scan, with the ones that its winners start. */
  after(activations: readonly Candidate[], unitOf: (candidate: Candidate) => TimerUnit): Timer[] {
    const started = activations.flatMap((activation) =>
      (['sticky', 'cooldown'] as const)
        .filter((kind) => activation.entry[kind] > 0 && !this[kind].has(activation))
        .map((kind): Timer => {
          const unit = unitOf(activation);
          // N replies means N more, while SillyTavern's N messages include the one being written.
          return {
            ...refOf(activation),
            kind,
            unit,
            left: activation.entry[kind] + (unit === 'replies' ? 1 : 0),
            fresh: true,
          };
        }),
    );
    return [...this.#idle, ...this.sticky.values(), ...this.cooldown.values(), ...started];
  }
}

/** How much longer a sticky entry stays after this reply, as the user is told it. */
export function leftAfterReply({ unit, left }: Timer): number {
  return unit === 'replies' ? left - 1 : left;
}
