import { isScanned, type Message } from '../../../shared/lore/message';
import { context } from '../context';

/** An element of the chat array that SillyTavern builds a prompt from. */
export interface PreparedMessage {
  /** After regex scripts, and with its attached files. */
  readonly message: Message;
  /** Its index in the chat, hidden messages included. An injection has none. */
  readonly index: number | undefined;
  /** Whether another extension has marked it to be left out. */
  readonly isIgnored: boolean;
}

/** SillyTavern numbers the prepared messages without the hidden ones, and counts tool calls only where it can send them. */
export function withChatIndexes(prepared: readonly Message[], chat: readonly Message[]): PreparedMessage[] {
  const sendsTools = context<{ isToolCallingSupported(): boolean }>().isToolCallingSupported();
  const indexes = chat.flatMap((message, index) =>
    (sendsTools ? isScanned(message) : !message.is_system) ? index : [],
  );
  return prepared.map((message) => ({
    message: typeof message.mes === 'string' ? message : { ...message, mes: '' },
    index: indexes[Reflect.get(message, 'index')],
    isIgnored: Boolean(Reflect.get(message.extra ?? {}, Symbol.for('ignore'))),
  }));
}
