/** What SillyTavern keeps beside a message's text, and again for each of its swipes. */
export type MessageExtra = Record<string, unknown>;

/** A chat message as SillyTavern stores it, as far as RoleForge reads it. */
export interface Message {
  readonly name: string;
  readonly mes: string;
  readonly is_user?: boolean;
  /** Hidden from the model: by the user, or because it is one of the host's own notices. */
  readonly is_system?: boolean;
  extra?: MessageExtra;
  readonly swipe_id?: number;
  readonly swipe_info?: readonly ({ extra?: MessageExtra } | undefined)[];
}
