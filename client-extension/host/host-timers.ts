import { splitDecorators } from '../../shared/engine/decorators';
import type { Timer } from '../../shared/engine/timers';
import type { NativeEntry } from '../../shared/lore/native-entry';
import { context } from './context';
import { worldInfoModules } from './world-info-modules';

/** `start` and `end` are chat lengths. */
interface Effect {
  readonly hash: number;
  readonly start: number;
  readonly end: number;
  readonly protected: boolean;
  /** A copy of one of ours, kept so that the host's commands, and its scan if it takes over, know of it. */
  readonly copied?: true;
}

/** The chat's `timedWorldInfo`. Effects are keyed `<book>.<uid>`. */
export interface HostTimers extends Partial<Record<Timer['kind'], Record<string, Effect | null>>> {
  /** The effects that stood after our last reply, so that one which a command has ended since can be told. */
  readonly roleforge?: readonly string[];
}

const KINDS = ['sticky', 'cooldown'] as const;
const metadata = () => context<{ chatMetadata: { timedWorldInfo?: HostTimers } }>().chatMetadata;
const keyOf = ({ book, uid }: Timer): string => `${book}.${uid}`;
const nameOf = (timer: Timer): string => `${timer.kind} ${keyOf(timer)}`;

export function copyHostTimers(): HostTimers | undefined {
  return structuredClone(metadata().timedWorldInfo);
}

export function restoreHostTimers(timers: HostTimers | undefined): void {
  if (timers) metadata().timedWorldInfo = timers;
}

/** Every effect as a timer, for a chat of this length. */
export function allHostTimers(held: HostTimers | undefined, length: number): Timer[] {
  return KINDS.flatMap((kind) =>
    Object.entries(held?.[kind] ?? {}).flatMap(([key, effect]) => {
      if (!effect) return [];
      const dot = key.lastIndexOf('.');
      const fresh = length <= Number(effect.start) && !effect.protected;
      const left = Number(effect.end) - length;
      return { kind, book: key.slice(0, dot), uid: Number(key.slice(dot + 1)), unit: 'messages', left, fresh } as const;
    }),
  );
}

/** The effects that the host's scan or a command started, less those that it drops for a chat that has not grown. */
export function hostsOwnTimers(held: HostTimers | undefined, length: number): Timer[] {
  return allHostTimers(held, length).filter((timer) => !timer.fresh && !held?.[timer.kind]?.[keyOf(timer)]?.copied);
}

/** Whether `/wi-set-timed-effect` has ended this timer since our last reply. */
export function endedByCommand(held: HostTimers | undefined, timer: Timer): boolean {
  return (held?.roleforge?.includes(nameOf(timer)) ?? false) && !held?.[timer.kind]?.[keyOf(timer)];
}

/** Makes the host's effects agree with the timers that run after a scan of this length. */
export function mirrorTimers(
  timers: readonly Timer[],
  length: number,
  nativeEntryOf: (timer: Timer) => NativeEntry | undefined,
): void {
  const held = metadata().timedWorldInfo;
  const mirrored = timers.flatMap((timer) => {
    const effect = effectFor(timer, length, held?.[timer.kind]?.[keyOf(timer)], nativeEntryOf(timer));
    return effect ? [{ timer, effect }] : [];
  });
  const ofKind = (kind: Timer['kind']) =>
    Object.fromEntries(
      mirrored.filter(({ timer }) => timer.kind === kind).map(({ timer, effect }) => [keyOf(timer), effect]),
    );
  const names = mirrored.map(({ timer }) => nameOf(timer));
  metadata().timedWorldInfo = {
    sticky: ofKind('sticky'),
    cooldown: ofKind('cooldown'),
    ...(names.length > 0 && { roleforge: names }),
  };
}

function effectFor(timer: Timer, length: number, held: Effect | null | undefined, entry: NativeEntry | undefined) {
  const end = length + timer.left;
  // One of the host's own stays its own, so that it is adopted again if this reply is swiped away.
  if (held && (!entry || Number(held.end) === end)) return held;
  if (!entry) return undefined;
  const { decorators, body: content } = splitDecorators(String(entry.content ?? ''));
  const hash = worldInfoModules().utils.getStringHash(JSON.stringify({ ...entry, decorators, content }));
  return { hash, start: timer.fresh ? length : length - 1, end, protected: false, copied: true } satisfies Effect;
}
