import type { Signal } from '@preact/signals';
import type { ActiveBook, Ports, ScanInput } from '../../shared/engine/scan-input';
import type { Verdict } from '../../shared/engine/verdict';
import type { BookSummary } from '../../shared/lore/book';
import type { Entry, Trigger } from '../../shared/lore/entry';
import type { Message } from '../../shared/lore/message';

/** The generation that is being prepared. */
export interface Generation {
  readonly trigger: Trigger;
  /** The host is only counting tokens, or the user asked for a preview: make no request and change nothing. */
  readonly dryRun: boolean;
  /** The story so far, hidden messages included, without a reply that is being swiped away. */
  readonly messages: readonly Message[];
}

/** Text that enters the prompt beside the entries, under its feature's own budget. It is never read as a macro. */
export interface PromptAddition {
  /** Groups passages in the modal, such as `fragment` or `recap`. */
  readonly kind: string;
  /** What the modal calls it. Stored in the record, so it must be short and hold none of the text. */
  readonly label: string;
  readonly text: string;
  /** An `insertion_position`. */
  readonly position: string;
}

/** What a feature adds to each turn of a chat that has a campaign. One that throws is left out of that turn. */
export interface Contributor {
  /** For the notice that it failed. */
  readonly name: string;
  /**
   * Entries, by book uuid, that replace the book's entry of the same uid or join the book.
   * Answer from memory, and with the same objects while nothing has changed: only what differs is indexed again.
   */
  overrides?(generation: Generation): ReadonlyMap<string, readonly Entry[]>;
  /** The description of the current scene, which `roleforge` books scan. */
  scene?(generation: Generation): string;
  /** Whatever has not arrived within a second is left out, and the signal aborts. */
  additions?(
    generation: Generation,
    signal: AbortSignal,
  ): Promise<readonly PromptAddition[]> | readonly PromptAddition[];
  /** Resolves when `overrides` can answer for the open chat. A turn waits for it, briefly. */
  ready?(): Promise<void>;
  /** False while it has nothing yet for the open chat, when a turn waits longer for `ready`. */
  loaded?(): boolean;
}

/** Pass both to `scan`, once: the ports hold that scan's time limits. */
export interface PreparedScan {
  readonly input: ScanInput;
  readonly ports: Ports;
}

export interface GenerationService {
  contribute(contributor: Contributor, signal: AbortSignal): void;
  /** Resolves once the open chat's books are loaded and indexed. */
  ready(): Promise<void>;
  /** Tells of each record as it is written to a reply. */
  onRecord(listener: (messageId: number) => void, signal: AbortSignal): void;
  /** The user's switch: whether SillyTavern's own books go through our engine in chats with no campaign too. */
  readonly scansNativeBooks: Signal<boolean>;
  /** Forces the entries with this key into the next reply, and tells how many there are. */
  force(key: string): Promise<number>;
  /**
   * The open chat's books as they stand at its end: SillyTavern's active ones, then the campaign's.
   * In a group, that includes a member's own books only if one of its replies, or `anyone`, is named.
   */
  activeBooks(reply?: Message | 'anyone'): Promise<readonly ActiveBook[]>;
  /** What a scan of these messages would be given, with today's settings, for a look that changes nothing. */
  prepareScan(messages: readonly Message[], books: readonly ActiveBook[], trigger?: Trigger): Promise<PreparedScan>;
  /** Whether a message with this text would put the entry forward. Timers, groups, dice and budgets play no part. */
  tryEntry(book: BookSummary, entry: Entry, text: string): Promise<Verdict>;
}
