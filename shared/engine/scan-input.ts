import type { Entry, MatchingSource, Trigger } from '../lore/entry';
import type { IndexedBook } from './indexed-book';
import type { Pattern } from './keys/pattern';
import type { Timer } from './timers';
import type { EntryRef } from './verdict';

/** How a book came to be active, which decides its rank. Library books are `global`. */
export type Tier = 'chat' | 'persona' | 'global' | 'character';

export interface ActiveBook {
  readonly book: IndexedBook;
  readonly tier: Tier;
  /** Its entries' places count through the whole tier, as SillyTavern lists them: books can be interleaved there. */
  readonly placedByHost?: boolean;
}

/** The user's World Info settings. */
export interface WorldInfoSettings {
  readonly depth: number;
  readonly minActivations: number;
  /** How deep the search for `minActivations` may go; 0 for the whole chat. */
  readonly minActivationsMaxDepth: number;
  readonly recursive: boolean;
  /** Passes in all; 0 for no limit. */
  readonly maxPasses: number;
  readonly caseSensitive: boolean;
  readonly wholeWords: boolean;
  readonly groupScoring: boolean;
  readonly firstTier: 'character' | 'global' | 'neither';
}

/** The chat, read on demand so that a long one costs no more than a short one. */
export interface ScannedChat {
  readonly length: number;
  /** `back` is 0 for the latest message. */
  textAt(back: number): string;
  /** How many replies come before the one being written. */
  countReplies(): number;
}

/** An entry that something outside the scan has put forward. */
export interface ExternalActivation extends EntryRef {
  readonly reason: 'forced' | 'similar' | 'extension';
  /** An extension may hand in its own version of the entry. */
  readonly entry?: Entry;
}

/** Everything that a scan depends on, apart from its ports. */
export interface ScanInput {
  /** Within a tier, earlier books win ties. */
  readonly books: readonly ActiveBook[];
  readonly chat: ScannedChat;
  readonly readSource: (source: MatchingSource) => string;
  /** Prompts that are scanned by every entry, such as the Author's Note. */
  readonly injects: readonly string[];
  readonly trigger: Trigger;
  /** The character about to speak. Tag filters are skipped where `tags` is unknown. */
  readonly speaker: { readonly file: string | undefined; readonly tags: readonly string[] | undefined };
  readonly settings: WorldInfoSettings;
  /** The user's World Info budget, in tokens. */
  readonly budget: number;
  /** As they stand now, the ones that have just run out included. */
  readonly timers: readonly Timer[];
  readonly externalActivations: readonly ExternalActivation[];
}

export type PatternResult = Readonly<{ at: number; length: number }> | 'absent' | 'runaway';

/** What the engine cannot do by itself. With the same ports, a scan repeats exactly. */
export interface Ports {
  /** From 0 up to but not including 1. */
  readonly random: () => number;
  readonly expandMacros: (text: string) => string;
  readonly countTokens: (text: string) => Promise<number>;
  /** What long texts have cost lately. It only steers which counts are asked for, never a verdict. */
  readonly tokensPerByte?: number;
  readonly findPattern: (pattern: Pattern, text: string) => Promise<PatternResult>;
}
