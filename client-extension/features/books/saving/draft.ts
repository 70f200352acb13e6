import { isEmpty, isEqual, pickBy } from 'lodash-es';
import type { StoredEntry } from '../../../../shared/lore/book';
import type { EntryFields } from '../../../../shared/lore/entry';

export type FieldName = keyof EntryFields;
export type Changes = Partial<EntryFields>;

/**
 * The edits of one entry that the core has not confirmed. Drafts are kept in `localStorage` as JSON, so these field
 * names are a stored format.
 */
export interface Draft {
  readonly book: string;
  /** The stored entry that `changes` apply to. */
  readonly base: StoredEntry;
  readonly changes: Changes;
  /** The changes of an unanswered write. It may have been stored, so it is repeated before anything newer is sent. */
  readonly sent?: Changes;
  /** The request id of `sent`. Under it the core tells whether that write was stored, whatever was written since. */
  readonly sentId?: string;
  /** Conflicting fields: changed here and also elsewhere, to the value in `base`. They wait for the user's choice. */
  readonly clashes: readonly FieldName[];
  /** Set when the next write overwrites a conflicting version, which must then be kept in the history. */
  readonly overrules?: boolean;
  /** When the last edit was typed, as `Date.now()`. Release 0.1.0 did not store it. */
  readonly typedAt?: number;
  /** The message with which the core refused the last write. */
  readonly refusal?: string;
}

export const draftKey = (book: string, uid: number): string => `${book}:${uid}`;

export const keyOf = ({ book, base }: Draft): string => draftKey(book, base.uid);

const fieldNames = (changes: Changes): FieldName[] => Object.keys(changes) as FieldName[];

/** The entry as the user has typed it. */
export const withChanges = ({ base, changes }: Draft): StoredEntry => ({ ...base, ...changes });

/** Whether the draft needs a decision from the user before all of it can be saved. */
export const isBlocked = (draft: Draft): boolean => draft.refusal !== undefined || draft.clashes.length > 0;

const withoutClashes = (changes: Changes | undefined, { clashes }: Draft): Changes =>
  pickBy(changes, (_, name) => !clashes.includes(name as FieldName));

/** The changes to send next, without the conflicting fields. `undefined` if nothing can be sent. */
export function nextWrite(draft: Draft): Changes | undefined {
  if (draft.refusal !== undefined) return undefined;
  return [draft.sent, draft.changes]
    .map((changes) => withoutClashes(changes, draft))
    .find((sendable) => !isEmpty(sendable));
}

/** Moves the draft onto a newer stored version. A field clashes only if both sides changed it, to different values. */
export function rebase(draft: Draft, current: StoredEntry): Draft {
  const clashes = fieldNames(draft.changes).filter((name) => {
    const currentEquals = (side: Changes | undefined) => isEqual(current[name], side?.[name]);
    if (currentEquals(draft.changes)) return false;
    return draft.clashes.includes(name) || !(currentEquals(draft.base) || currentEquals(draft.sent));
  });
  return { ...draft, base: current, clashes };
}

function rebaseIfNewer(draft: Draft, seen: StoredEntry): Draft {
  return seen.revision > draft.base.revision ? rebase(draft, seen) : draft;
}

/** Adds an edit to a draft, or starts one. `seen` is the stored entry that the user was looking at. */
export function withEdit(draft: Draft | undefined, book: string, seen: StoredEntry, changes: Changes): Draft {
  const current = draft ? rebaseIfNewer(draft, seen) : { book, base: seen, changes: {}, clashes: [] };
  return { ...current, changes: { ...current.changes, ...changes }, typedAt: Date.now(), refusal: undefined };
}

/** Whether the stored entry already has all of the draft's changes. */
export function isStoredIn({ changes }: Draft, stored: StoredEntry): boolean {
  return fieldNames(changes).every((name) => isEqual(changes[name], stored[name]));
}

/** Whether the draft is known to be typed after the version that it clashes with was stored. */
export function isNewerThanBase({ typedAt = 0, base }: Draft): boolean {
  return typedAt > Date.parse(base.updatedAt);
}

/** The draft that remains once `written` is confirmed: whatever was typed while that write was in flight. */
export function afterWrite(draft: Draft, written: Changes, saved: StoredEntry): Draft {
  const changes = pickBy(draft.changes, (value, name) => !isEqual(value, written[name as FieldName]));
  const clashes = draft.clashes.filter((name) => name in changes);
  return { ...rebaseIfNewer({ ...draft, changes, clashes }, saved), sent: undefined, overrules: false };
}

/** Makes a draft that was refused ready to be sent again. */
export const retried = (draft: Draft): Draft => ({ ...draft, refusal: undefined });

export function resolveClashes(draft: Draft, keep: 'mine' | 'theirs'): Draft {
  const changes = keep === 'mine' ? draft.changes : withoutClashes(draft.changes, draft);
  return { ...draft, changes, clashes: [], sent: undefined, overrules: keep === 'mine' };
}
