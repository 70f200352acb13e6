import { isEqual, pick } from 'lodash-es';
import { msg } from '../errors/message';
import { Refusal } from '../errors/refusal';
import type { BookContent } from '../lore/book';
import { renumberWakes } from '../lore/wakes';
import type { FileEdit } from '../native/file-edit';
import { withChanges } from '../native/json-changes';
import { type Comparison, compareWithFile, type Difference } from './compare';

/** Refuses a file that is no longer the one which the user was shown. */
export function refuseIfChanged(book: BookContent, file: FileEdit, { form, checksums, uidThere }: Comparison): void {
  const now = compareWithFile(book, file, form);
  if (isEqual(now.checksums, checksums) && isEqual(now.uidThere, uidThere)) return;
  throw new Refusal(
    'conflict',
    msg`It was changed there a moment ago, so nothing was saved. Look at the differences again.`,
  );
}

/**
 * Gives the file the book's side of these differences. An entry keeps its uid there, and its unknown fields. Returns
 * `uidThere` with the added entries.
 */
export function writeDifferences(
  file: FileEdit,
  { form, uidThere }: Comparison,
  differences: readonly Difference[],
): Map<number, number> {
  const uids = new Map(uidThere);
  for (const { ours, theirs } of differences) {
    if (ours && !theirs) uids.set(ours.entry.uid, file.add(form.write(ours.entry)));
    if (theirs && !ours) file.remove(theirs.entry.uid);
  }
  // A second pass, because `wakes` may name an entry that has only just got its uid.
  for (const { ours, theirs } of differences) {
    if (!ours) continue;
    const uid = uids.get(ours.entry.uid) as number;
    const before = theirs?.entry ?? ours.entry;
    const after = {
      ...renumberWakes(ours.entry, uids),
      ...pick(before, 'uid', 'displayIndex', 'extensions', 'foreign'),
    };
    file.restore(uid, withChanges(file.native(uid), form.write(before), form.write(after)));
  }
  return uids;
}
