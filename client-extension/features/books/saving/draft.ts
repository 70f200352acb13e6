import { isEmpty, isEqual, omit, pickBy } from 'lodash-es';
import type { StoredEntry } from '../../../../shared/lore/book';
import type { EntryFields } from '../../../../shared/lore/entry';

export type FieldName = keyof EntryFields;
export type Changes = Partial<EntryFields>;

/** The edits of one entry that the plugin has not confirmed. */
export interface Draft {
  readonly book: string;
  /** The stored entry that `changes` are laid over. */
  readonly base: StoredEntry;
  readonly changes: Changes;
  /** A write with no answer yet. It may have arrived, so it is repeated before anything newer is sent. */
  readonly sent?: Changes;
  /** Fields that were changed elsewhere too, to what `base` now holds. They wait for the user's choice. */
  readonly clashes: readonly FieldName[];
  /** The next write replaces someone else's, which must stay in the history. */
  readonly overrules?: boolean;
  /** Why the plugin would not take it. */
  readonly refusal?: string;
}

export const draftKey = (book: string, uid: number): string => `${book}:${uid}`;

export const keyOf = ({ book, base }: Draft): string => draftKey(book, base.uid);

const fieldNames = (changes: Changes): FieldName[] => Object.keys(changes) as FieldName[];

export const asTyped = ({ base, changes }: Draft): StoredEntry => ({ ...base, ...changes });

/** Whether it cannot be saved whole until the user decides something. */
export const isHeld = (draft: Draft): boolean => draft.refusal !== undefined || draft.clashes.length > 0;

/** What may be written now, if anything. */
export function outgoing(draft: Draft): Changes | undefined {
  if (draft.refusal !== undefined) return undefined;
  return [draft.sent, draft.changes].map((changes) => omit(changes, draft.clashes)).find((free) => !isEmpty(free));
}

/** Lays the draft over a newer version. A field clashes only where both sides changed it, and differently. */
export function rebase(draft: Draft, current: StoredEntry): Draft {
  const clashes = fieldNames(draft.changes).filter((name) => {
    const holds = (side: Changes | undefined) => isEqual(current[name], side?.[name]);
    if (holds(draft.changes)) return false;
    return draft.clashes.includes(name) || !(holds(draft.base) || holds(draft.sent));
  });
  return { ...draft, base: current, clashes };
}

function catchUp(draft: Draft, seen: StoredEntry): Draft {
  return seen.revision > draft.base.revision ? rebase(draft, seen) : draft;
}

/** `seen` is the stored entry that the user was looking at. */
export function withEdit(draft: Draft | undefined, book: string, seen: StoredEntry, changes: Changes): Draft {
  const current = draft ? catchUp(draft, seen) : { book, base: seen, changes: {}, clashes: [] };
  return { ...current, changes: { ...current.changes, ...changes }, refusal: undefined };
}

/** What is left once `written` is confirmed: whatever was typed while it was on its way. */
export function afterWrite(draft: Draft, written: Changes, saved: StoredEntry): Draft {
  const changes = pickBy(draft.changes, (value, name) => !isEqual(value, written[name as FieldName]));
  const clashes = draft.clashes.filter((name) => name in changes);
  return { ...catchUp({ ...draft, changes, clashes }, saved), sent: undefined, overrules: false };
}

/** Makes a draft that was refused ready to be sent again. */
export const retried = (draft: Draft): Draft => ({ ...draft, refusal: undefined });

export function settle(draft: Draft, keep: 'mine' | 'theirs'): Draft {
  const changes = keep === 'mine' ? draft.changes : omit(draft.changes, draft.clashes);
  return { ...draft, changes, clashes: [], sent: undefined, overrules: keep === 'mine' };
}
