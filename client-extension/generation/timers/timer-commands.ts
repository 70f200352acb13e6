import type { Timer } from '../../../shared/engine/timers';
import { sameEntry } from '../../../shared/engine/verdict';
import { isScanned, type Message } from '../../../shared/lore/message';
import { getChatMetadata, saveChatMetadata, setChatMetadata } from '../../host/chat/chat-metadata';

/**
 * A timer of a library entry that `/wi-set-timed-effect` started or ended. It waits in the chat's metadata until a
 * reply's record has taken it in, and a little longer, in case that reply is swiped.
 */
export interface TimerCommand {
  /** `left` is 0 to end the timer. */
  readonly timer: Timer;
  /** The number of messages at the time, and of those that are scanned. */
  readonly length: number;
  readonly scannedLength: number;
  /** The index of the reply that took it in. */
  readonly takenInAt?: number;
}

const NAME = 'timerCommands';

const isSameTimer = (one: Timer, other: Timer) => one.kind === other.kind && sameEntry(one, other);

function storedCommands(): readonly TimerCommand[] {
  const stored = getChatMetadata(NAME);
  return Array.isArray(stored) ? stored.filter((command) => command?.timer) : [];
}

export function addTimerCommand(timer: Timer, messages: readonly Message[]): Promise<void> {
  const others = storedCommands().filter((other) => other.takenInAt !== undefined || !isSameTimer(other.timer, timer));
  const command = { timer, length: messages.length, scannedLength: messages.filter(isScanned).length };
  return saveChatMetadata(NAME, [...others, command]);
}

/** The commands that a scan of these messages obeys. A swipe of the latest reply has one message fewer. */
export function timerCommandsFor({ length }: readonly Message[]): TimerCommand[] {
  return storedCommands().filter((command) => length >= command.length - 1 && length <= (command.takenInAt ?? length));
}

export function applyTimerCommands(
  commands: readonly TimerCommand[],
  timers: readonly Timer[],
  messages: readonly Message[],
) {
  return commands.reduce((running, { timer, scannedLength }) => {
    const others = running.filter((other) => !isSameTimer(other, timer));
    if (timer.left === 0) return others;
    const elapsed = timer.unit === 'messages' ? messages.filter(isScanned).length - scannedLength : 0;
    return [...others, { ...timer, left: timer.left - Math.max(elapsed, 0) }];
  }, timers);
}

/** Call when the reply at this index has recorded a scan that obeyed these commands. */
export function markTakenIn(commands: readonly TimerCommand[], replyAt: number): void {
  const stored = storedCommands();
  if (stored.length === 0) return;
  const marked = stored.map((command) => (commands.includes(command) ? { ...command, takenInAt: replyAt } : command));
  setChatMetadata(
    NAME,
    marked.filter(({ takenInAt = replyAt }) => takenInAt >= replyAt),
  );
}
