import { difference } from 'lodash-es';
import { routes } from '../../../../shared/contract/routes';
import { type Comparison, compareWithFile, type Difference, madeThere } from '../../../../shared/copies/compare';
import { refuseIfChanged, writeDifferences } from '../../../../shared/copies/write-differences';
import { timeSlices } from '../../../../shared/engine/time-slices';
import { type ExportLosses, listLosses } from '../../../../shared/formats/export/list-losses';
import type { Book } from '../../../../shared/lore/book';
import type { Services } from '../../../library/edits/book-edits';
import { type Destination, openDestination, type Place } from './destinations';
import { inverted, replaceFile } from './replace-book';
import { type Undo, undoable } from './undoable';

export interface SavePlan {
  readonly book: Book;
  readonly place: Place;
  readonly destination: Destination;
  readonly comparison: Comparison;
  /** The differences that did not come from the book. The user decides on them. */
  readonly madeThere: readonly Difference[];
  readonly losses: ExportLosses;
  /** The checksums of the last save to this place. */
  readonly lastSaved: readonly number[];
}

/** The book with the editor's latest changes. */
export async function currentBook({ library }: Services, uuid: string): Promise<Book> {
  const book = await library.open(uuid);
  await library.refresh();
  return book.peek();
}

export async function planSave(app: Services, uuid: string, place: Place): Promise<SavePlan> {
  const book = await currentBook(app, uuid);
  const destination = await openDestination(app, place, book);
  const comparison = compareWithFile(book, await destination.read(), destination.form);
  const saves = await app.backend.call(routes.listSavedCopies, { params: { uuid } });
  const lastSaved = saves.find(({ kind, name }) => kind === place.kind && name === place.name)?.checksums ?? [];
  // An empty place is a fresh start, and not one where every entry was deleted.
  const isEmpty = comparison.checksums.theirs.length === 0;
  const savedAnywhere = saves.flatMap(({ checksums }) => checksums);
  return {
    book,
    place,
    destination,
    comparison,
    lastSaved,
    losses: await listLosses(book, 'sillytavern', timeSlices()),
    madeThere: isEmpty ? [] : madeThere(comparison, lastSaved, savedAnywhere),
  };
}

/** `overwrite` says what becomes of `madeThere`. */
export function saveBook(app: Services, plan: SavePlan, overwrite: boolean): Promise<Undo> {
  const { book, place, destination, comparison } = plan;
  const kept = overwrite ? [] : plan.madeThere;
  const note = (checksums: readonly number[]) =>
    app.backend.call(routes.addSavedCopy, { params: { uuid: book.uuid }, body: { ...place, checksums } });
  return undoable(async (addUndo) => {
    addUndo(
      await destination.write((edit) => {
        refuseIfChanged(book, edit, comparison);
        writeDifferences(edit, comparison, difference(comparison.differences, kept));
      }),
    );
    await note(comparison.checksums.ours);
    addUndo(() => note(plan.lastSaved));
    // Otherwise an entry would come from both as soon as one of them is edited. A file with lore of its own stays in use.
    const { file } = destination;
    if (file !== undefined && kept.length === 0)
      await replaceFile(app, book, { file, uids: inverted(comparison.uidThere) }, addUndo);
  });
}
