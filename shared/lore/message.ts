/** What SillyTavern keeps beside a message's text, and again for each of its swipes. */
export type MessageExtra = Record<string, unknown>;

/** A chat message as SillyTavern stores it, as far as RoleForge reads it. */
export interface Message {
  readonly name: string;
  readonly mes: string;
  readonly is_user?: boolean;
  /** Hidden from the model: by the user, or because it is one of the host's own notices. */
  readonly is_system?: boolean;
  /** Its format depends on the version of SillyTavern that wrote it. An edit keeps it. */
  readonly send_date?: string | number;
  /** When its generation began: a `Date`, or its ISO form once saved. */
  readonly gen_started?: Date | string;
  /** In a group, the avatar file of the member who wrote it. */
  readonly original_avatar?: string;
  extra?: MessageExtra;
  readonly swipe_id?: number;
  readonly swipe_info?: readonly ({ extra?: MessageExtra } | undefined)[];
}

/** Whether SillyTavern scans a message. Tool calls are stored as hidden messages, but are scanned anyway. */
export function isScanned(message: Message): boolean {
  return !message.is_system || isToolCall(message);
}

export function isToolCall(message: Message): boolean {
  return Array.isArray(message.extra?.tool_invocations);
}

/** A hidden message is still part of the story. Notices, comments and tool results never were. */
export function isStoryMessage(message: Message): boolean {
  const { type = 'narrator', isSmallSys, api } = message.extra ?? {};
  // Extensions' notices are compact, but so is what the user writes with `compact=true`.
  const isCompactNotice = isSmallSys && !message.is_user && api !== 'manual';
  const isNotice = message.is_system && (type !== 'narrator' || isCompactNotice);
  return !isNotice && !isToolCall(message) && /\S/.test(message.mes ?? '');
}

/** A greeting is a chat's first message or, in a group, a member's opening one, which has a `gen_id` but no `api`. */
export function isGreeting({ extra, gen_started }: Message, index: number): boolean {
  return index === 0 || (extra?.gen_id !== undefined && extra.api === undefined && gen_started === undefined);
}

/** Whether a message is a character's reply, even if it was hidden later. Greetings are not replies. */
export function isReply(message: Message, index: number): boolean {
  if (message.is_user) return false;
  const recorded = Array.isArray(message.extra?.activeLorebookEntries);
  return recorded || (!isGreeting(message, index) && !message.is_system && message.extra?.type === undefined);
}
