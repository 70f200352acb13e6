import { listIn } from '../../../../shared/formats/pasted-list/listed-entry';
import type { DraftedEntry } from '../../../../shared/fragments/lorebook/drafted-entry';

/** An entry under review. */
export interface Row extends Omit<DraftedEntry, 'key'> {
  /** As typed, with commas. */
  readonly keys: string;
  /** Set once the user has ticked or unticked it. Until then it is ticked unless its title is taken. */
  readonly isChosen?: boolean;
}

/** The dialog's state, which the browser keeps. These field names are a stored format. */
export interface LorebookDraft {
  readonly rows: readonly Row[];
  /** The rows come from passages before this index, and are hidden while any of those is sealed. */
  readonly upTo: number;
  /** The texts that the model has yet to read, after a stop or a failure. */
  readonly partsLeft: readonly string[];
  /** `null` for a new book. */
  readonly book: string | null;
  readonly bookName: string;
  /** The new book, once a try at storing the entries has made it. */
  readonly createdBook: string | null;
  /** Whether a new book is assigned to the campaign or the world. */
  readonly assigns: boolean;
}

export const toRow = ({ key, ...fields }: DraftedEntry): Row => ({ ...fields, keys: key.join(', ') });

export const toEntry = ({ title_memo, keys, content, folder }: Row): DraftedEntry => ({
  title_memo: title_memo.trim(),
  key: listIn(keys),
  content,
  folder,
});
