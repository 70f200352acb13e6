import { isEqual } from 'lodash-es';
import { splitDecorators } from '../../../shared/engine/decorators';
import type { Timer } from '../../../shared/engine/timers';
import type { NativeEntry } from '../../../shared/lore/native-entry';
import { context } from '../context';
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
  if (timers) metadata().timedWorldInfo = structuredClone(timers);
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
export function timersStartedByHost(held: HostTimers | undefined, length: number): Timer[] {
  return allHostTimers(held, length).filter((timer) => !timer.fresh && !held?.[timer.kind]?.[keyOf(timer)]?.copied);
}

/** The timers that `/wi-set-timed-effect` has not ended since our last reply. */
export function notEndedByCommand(held: HostTimers | undefined, timers: readonly Timer[]): Timer[] {
  const mirrored = new Set(Array.isArray(held?.roleforge) ? held.roleforge : []);
  return timers.filter((timer) => !mirrored.has(nameOf(timer)) || held?.[timer.kind]?.[keyOf(timer)]);
}

/** Makes the host's effects agree with the timers that run after a scan, but for those that have changed since it. */
export function mirrorTimers(
  timers: readonly Timer[],
  { length, held }: { readonly length: number; readonly held: HostTimers | undefined },
  nativeEntryOf: (timer: Timer) => NativeEntry | undefined,
): void {
  const now = metadata().timedWorldInfo;
  const mirrored = timers.flatMap((timer) => {
    const effect = effectFor(timer, length, held?.[timer.kind]?.[keyOf(timer)], nativeEntryOf(timer));
    return effect ? [{ timer, effect }] : [];
  });
  const ofKind = (kind: Timer['kind']) => {
    const ours = mirrored.filter(({ timer }) => timer.kind === kind);
    const effects = new Map(ours.map(({ timer, effect }) => [keyOf(timer), effect]));
    for (const key of Object.keys({ ...held?.[kind], ...now?.[kind] })) {
      const effect = now?.[kind]?.[key];
      if (isEqual(effect, held?.[kind]?.[key])) continue;
      if (effect) effects.set(key, effect);
      else effects.delete(key);
    }
    return Object.fromEntries(effects);
  };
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
