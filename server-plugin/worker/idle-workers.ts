import { sortBy } from 'lodash-es';

const MINUTE = 60_000;
/** Each worker is a process, so a server with many accounts keeps only this many that have nothing to do. */
export const IDLE_WORKERS_KEPT = 4;
/** A worker that was used this recently does not count as idle. */
export const IDLE_AFTER_MS = MINUTE;
/** By then its automatic snapshot has been taken. */
export const EXIT_WITHOUT_TAB_MS = 15 * MINUTE;

export interface WorkerOwner {
  /** How long its worker has had nothing to do. 0 if it is busy, or has none. */
  readonly idleMs: number;
  /** An open tab may send a message at any time, and a new worker could be too late with that message's lore. */
  readonly hasOpenTab: boolean;
  endWorker(): void;
}

/** Ends the idle workers whose memory is better given back. Call it every `IDLE_AFTER_MS`. */
export function endIdleWorkers(owners: readonly WorkerOwner[]): void {
  const idle = owners.filter(({ idleMs }) => idleMs >= IDLE_AFTER_MS);
  const mayStay = idle.filter(({ hasOpenTab, idleMs }) => hasOpenTab || idleMs < EXIT_WITHOUT_TAB_MS);
  const kept = sortBy(mayStay, [({ hasOpenTab }) => !hasOpenTab, 'idleMs']).slice(0, IDLE_WORKERS_KEPT);
  for (const owner of idle) if (!kept.includes(owner)) owner.endWorker();
}
