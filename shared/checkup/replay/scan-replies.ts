import { type ScanResult, scan } from '../../engine/scan';
import type { Ports, ScanInput, ScannedChat } from '../../engine/scan-input';
import { seededRandom } from '../../engine/seeded-random';
import type { Pause } from '../../engine/time-slices';
import { advanceTimers, type Timer } from '../../engine/timers';
import { isReply, isScanned, type Message } from '../../lore/message';

/** What a chat is replayed with. Its books must be copies that nothing else changes. */
export interface ReplaySetup {
  readonly messages: readonly Message[];
  /** What stays the same on every turn. */
  readonly input: Omit<ScanInput, 'chat' | 'timers' | 'speaker'>;
  readonly ports: Omit<Ports, 'random'>;
  /** The lines that a scan reads from these messages. */
  readonly linesOf: (messages: readonly Message[]) => Pick<ScannedChat, 'textAt'>;
  readonly speakerOf: (reply: Message) => ScanInput['speaker'];
  readonly pause: Pause;
}

export interface ScannedReply {
  /** The reply's place in the chat. */
  readonly messageId: number;
  readonly scan: ScanResult;
}

/** Hears of each turn as it is finished. */
export type OnProgress = (done: number, total: number) => void;

/** Long chats have most of their messages hidden, and those were visible when they were played. */
function asPlayed(message: Message): Message {
  const { type, isSmallSys } = message.extra ?? {};
  const wasHidden = !isScanned(message) && type === undefined && !isSmallSys;
  return wasHidden ? { ...message, is_system: false } : message;
}

export function countReplies(messages: readonly Message[]): number {
  return messages.map(asPlayed).filter(isReply).length;
}

/** Scans for each reply in turn, from the messages before it, with timers of its own. It changes nothing. */
export async function* scanReplies(
  { messages, input, ports, linesOf, speakerOf, pause }: ReplaySetup,
  diceFor: (messageId: number) => Ports['random'] = seededRandom,
): AsyncGenerator<ScannedReply> {
  const scanned: Message[] = [];
  let last: { timers: readonly Timer[]; length: number } = { timers: [], length: 0 };
  let replies = 0;
  for (const [messageId, message] of messages.map(asPlayed).entries()) {
    if (isReply(message, messageId)) {
      await pause();
      const { length } = scanned;
      const textAt = (back: number) => linesOf(scanned.slice(length - 1 - back, length)).textAt(back);
      const chat = { length, textAt, countReplies: () => replies };
      const timers = advanceTimers(last.timers, { messages: length - last.length, replies: 1 });
      const reply = { ...input, chat, timers, speaker: speakerOf(message) };
      const result = await scan(reply, { ...ports, random: diceFor(messageId) });
      last = { timers: result.timers, length };
      replies++;
      yield { messageId, scan: result };
    }
    if (isScanned(message)) scanned.push(message);
  }
}
