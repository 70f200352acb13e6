// Versions of entries that were lost without an edit of ours, and so would be in no history.
import { isEqual } from 'lodash-es';
import type { NativeEntry } from '../lore/native-entry';
import type { SlotChange } from './file-edit';
import { withChanges } from './json-changes';
import { type NativeFile, rowsOf, slotsOf } from './native-file';

/** An entry as it was, and what stands in its place. `after` is missing if the entry is gone. */
export type ReplacedVersion = Pick<SlotChange, 'uid' | 'before' | 'after'>;

const entriesByUid = (file: NativeFile) => new Map(rowsOf(slotsOf(file)).map(({ uid, native }) => [uid, native]));

/** An empty field counts as a missing one, since SillyTavern's editor fills those in. */
const typedText = (entry: NativeEntry | undefined) =>
  ['content', 'comment', 'key', 'keysecondary'].map((name) => String(entry?.[name] ?? ''));

/** The entries of `file` whose text, title or keys `next` does not have. */
export function versionsMissingFrom(next: NativeFile, file: NativeFile): ReplacedVersion[] {
  const nextEntries = entriesByUid(next);
  return [...entriesByUid(file)]
    .map(([uid, before]) => ({ uid, before, after: nextEntries.get(uid) }))
    .filter(({ before, after }) => !isEqual(typedText(before), typedText(after)));
}

export interface OverwrittenEdit extends ReplacedVersion {
  /** Whether the text is the one from before our edits, as it is after someone has saved an old copy of the book. */
  readonly hasOldText: boolean;
}

/** The edits that this page has made to one book. SillyTavern saves whole books, so any later save may undo them. */
export class OwnEdits {
  readonly #edits = new Map<number, { readonly original: NativeEntry | undefined; readonly written: NativeEntry }>();

  add(changes: readonly SlotChange[]): void {
    for (const { uid, before, after } of changes) {
      if (after) this.#edits.set(uid, { original: before, ...this.#edits.get(uid), written: after });
      else this.#edits.delete(uid);
    }
  }

  /** The edits that `file` no longer has. Each is returned once. */
  takeOverwritten(file: NativeFile): OverwrittenEdit[] {
    const entries = entriesByUid(file);
    const overwritten: OverwrittenEdit[] = [];
    for (const [uid, { original, written }] of this.#edits) {
      const after = entries.get(uid);
      if (after && isEqual(withChanges(after, original, written), after)) continue;
      const hasOldText = Boolean(after && after.content === original?.content && after.content !== written.content);
      overwritten.push({ uid, before: written, after, hasOldText });
      this.#edits.delete(uid);
    }
    return overwritten;
  }
}
