import type { Lock } from './conditions/conditions';
import type { EntryLink } from './entry-link';
import type { Certainty, Progress } from './progress';
import type { ReadingReport } from './reading';

export type { EntryLink };

export const FRAGMENT_KINDS = ['document', 'image', 'audio', 'note'] as const;
export type FragmentKind = (typeof FRAGMENT_KINDS)[number];

export const MAX_TITLE_LENGTH = 200;

/** Identifies whose deciphering progress is meant: a campaign's, or the world's own when `campaignId` is `null`. */
export interface Scope {
  readonly worldId: number;
  readonly campaignId: number | null;
}

export interface OriginalFile extends ReadingReport {
  readonly filename: string;
  readonly contentType: string;
  readonly size: number;
  /** The fragment's revision after the file was last read again. A later revision holds an author's edit. */
  readonly readAtRevision?: number;
}

/** A fragment with one scope's progress. It contains none of the text. */
export interface Fragment extends Progress {
  readonly id: number;
  readonly worldId: number;
  readonly title: string;
  readonly kind: FragmentKind;
  readonly chunksPerTurn: number;
  readonly turnsLeft: number;
  /** Rises whenever its author edits its passages. */
  readonly revision: number;
  readonly entry: EntryLink | null;
  /** Set while it cannot be deciphered. Nothing of it is open meanwhile. */
  readonly lock: Lock | null;
  /** Whether it has conditions, and they hold. */
  readonly isUnlocked: boolean;
  /** The names of the only characters whose prompts get its passages. Empty for everyone. */
  readonly knownTo: readonly string[];
  /** The uploaded file, which can be fetched at 100%. A note has none. */
  readonly original: OriginalFile | null;
  readonly createdAt: string;
}

/** Whether the author has changed the passages since they were last read from the file. */
export const isEditedSinceReading = ({ original, revision }: Fragment): boolean =>
  revision !== (original?.readAtRevision ?? 0);

/** One piece of a fragment. Stored and served names call a passage a "chunk". */
export interface PassageText {
  /** The passage's position in the fragment, from 0. */
  readonly index: number;
  readonly text: string;
}

/** A revealed passage, with what is needed to cite it. */
export interface Passage extends PassageText {
  readonly chunkId: number;
  readonly fragmentId: number;
  readonly title: string;
  readonly percent: number;
  readonly certainty: Certainty;
}

/** One change of a scope's progress, for the campaign's journal. */
export interface LoggedTurn {
  readonly id: number;
  readonly fragmentId: number;
  readonly title: string;
  readonly action: 'decipher' | 'open-all' | 'reseal';
  /** `from` and `to` count the revealed passages before and after. */
  readonly from: number;
  readonly to: number;
  readonly totalChunks: number;
  /** How many earned turns it spent; 0 while turns are free. */
  readonly cost: number;
  readonly createdAt: string;
  readonly undoneAt: string | null;
  /** True only for a fragment's latest turn that is not undone. */
  readonly undoable: boolean;
}

/** As in "Clarity and Chaos (partial, 45%)". */
export function citationLabel({ title, certainty, percent }: Pick<Passage, 'title' | 'certainty' | 'percent'>): string {
  return `${title} (${certainty}, ${percent}%)`;
}
