/** What SillyTavern keeps beside a message's text, and again for each of its swipes. */
export type MessageExtra = Record<string, unknown>;

/** A chat message as SillyTavern stores it, as far as RoleForge reads it. */
export interface Message {
  readonly name: string;
  readonly mes: string;
  readonly is_user?: boolean;
  /** Hidden from the model: by the user, or because it is one of the host's own notices. */
  readonly is_system?: boolean;
  /** When its generation began: a `Date`, or its ISO form once saved. */
  readonly gen_started?: Date | string;
  /** In a group, the avatar file of the member who wrote it. */
  readonly original_avatar?: string;
  extra?: MessageExtra;
  readonly swipe_id?: number;
  readonly swipe_info?: readonly ({ extra?: MessageExtra } | undefined)[];
}

/** Whether SillyTavern's scan reads it. Tool calls are kept as hidden messages, and read all the same. */
export function isScanned(message: Message): boolean {
  return !message.is_system || isToolCall(message);
}

export function isToolCall(message: Message): boolean {
  return Array.isArray(message.extra?.tool_invocations);
}

/** A chat opens with one, and a group's with one for each member, which has a round's id but no model behind it. */
export function isGreeting({ extra, gen_started }: Message, index: number): boolean {
  return index === 0 || (extra?.gen_id !== undefined && extra.api === undefined && gen_started === undefined);
}

/** Whether a character gave it as an answer, hidden since or not. A greeting answers nothing. */
export function isReply(message: Message, index: number): boolean {
  if (message.is_user) return false;
  const recorded = Array.isArray(message.extra?.activeLorebookEntries);
  return recorded || (!isGreeting(message, index) && !message.is_system && message.extra?.type === undefined);
}
