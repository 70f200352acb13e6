import { type EntryRef, sameEntry } from '../engine/verdict';
import type { GeneratedEntry } from './generate/generated-entry';

/** The message that a change or a scene came from, as it was at the time. */
export interface SourceMessage {
  /** The change or scene is in effect while a message with this anchor is in the story. */
  readonly anchor: string;
  readonly chatName: string;
  readonly messageId: number;
  readonly speaker: string;
  readonly excerpt: string;
}

/** An entry in a book, by the book's uuid. */
export type Target = EntryRef;

/**
 * What the story adds to an entry and takes from it. It is kept as a difference and not as a new text,
 * so that any one change can rewind alone and the author's later edits show through.
 */
export interface Amendment {
  readonly title: string;
  /** Empty where the story only strikes something out. */
  readonly addition: string;
  /** Quotes of the entry's text that is no longer true. */
  readonly outdated: readonly string[];
  /** The checksums of the entry's sentences when it was quoted. They tell an edited sentence from an old neighbour. */
  readonly seen?: readonly number[];
  /** New names, which become keys. */
  readonly aliases: readonly string[];
}

type ContentWith<NewTarget> = { readonly source: SourceMessage | null } & (
  | { readonly kind: 'new'; readonly draft: GeneratedEntry; readonly target: NewTarget }
  | { readonly kind: 'amend'; readonly amendment: Amendment; readonly target: Target }
);

/** A new entry has no target until it is accepted. */
export type Proposal = ContentWith<null>;
/** What a proposal and a stored change have in common. */
export type ChangeContent = ContentWith<Target | null>;

export type ChangeStatus = 'proposed' | 'applied' | 'dismissed' | 'undone' | 'promoted';

/** A stored proposal. A change without a source never rewinds. */
export type Change = ChangeContent & { readonly id: number; readonly status: ChangeStatus; readonly createdAt: string };

export function changeTitle(change: ChangeContent): string {
  return change.kind === 'new' ? change.draft.title : change.amendment.title;
}

export function changeText(change: ChangeContent): string {
  return change.kind === 'new' ? change.draft.content : change.amendment.addition;
}

export function sameTarget(one: Target | null, other: Target | null): boolean {
  return one !== null && other !== null && sameEntry(one, other);
}
