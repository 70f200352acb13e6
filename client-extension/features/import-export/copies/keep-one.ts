import { difference, pick } from 'lodash-es';
import { routes } from '../../../../shared/contract/routes';
import type { Operation } from '../../../../shared/contract/subjects/entry-routes';
import type { Assignment } from '../../../../shared/contract/subjects/world-routes';
import {
  type Comparison,
  compareWithFile,
  type Difference,
  differingFields,
  type Version,
} from '../../../../shared/copies/compare';
import { refuseIfChanged, writeDifferences } from '../../../../shared/copies/write-differences';
import { translatedFieldNames } from '../../../../shared/formats/export/original-fields';
import type { Book } from '../../../../shared/lore/book';
import { renumberWakes } from '../../../../shared/lore/wakes';
import { t } from '../../../host/translate';
import { bookEdits, type Services } from '../../../library/edits/book-edits';
import type { CopyAndFile } from './active-copies';
import { type Destination, existingFile } from './destinations';
import { campaignsWith, inverted, moveAmendments, replaceFile } from './replace-book';
import { currentBook } from './save-book';
import { type AddUndo, type Undo, undoable } from './undoable';

/** The revision of the entries that a book was created with. */
const FIRST_REVISION = 2;

export interface KeepPlan {
  readonly book: Book;
  readonly file: string;
  readonly destination: Destination;
  readonly comparison: Comparison;
  /** The differences in which the copy's side is the newer one: it was edited or added there. Nothing is left out by default. */
  readonly editedInCopy: readonly Difference[];
}

export async function planKeep(app: Services, { copy, file }: CopyAndFile): Promise<KeepPlan> {
  const book = await currentBook(app, copy.uuid);
  const destination = existingFile(app, file, t`Took in the edits of “${book.name}”`);
  const comparison = compareWithFile(book, await destination.read(), destination.form);
  const saves = await app.backend.call(routes.listSavedCopies, { params: { uuid: book.uuid } });
  const saved = new Set(saves.find(({ kind, name }) => kind === 'file' && name === file)?.checksums);
  const edited = new Set(book.entries.flatMap(({ uid, revision }) => (revision > FIRST_REVISION ? uid : [])));
  // Either the file was saved from the book, or the book was copied from the file.
  const isEdited = ({ entry, checksum }: Version) => (saved.size > 0 ? !saved.has(checksum) : edited.has(entry.uid));
  const editedInCopy = comparison.differences.filter(({ ours, theirs }) => ours && (!theirs || isEdited(ours)));
  return { book, file, destination, comparison, editedInCopy };
}

async function linkTo({ backend, library }: Services, file: string, addUndo: AddUndo): Promise<string> {
  const known = library.books.peek().find(({ link, keepsScope }) => link === file && !keepsScope);
  if (known) return known.uuid;
  const { uuid } = await backend.call(routes.createBook, { body: { name: file, link: file } });
  addUndo(() => backend.call(routes.deleteBook, { params: { uuid } }));
  return uuid;
}

async function swapAssignments(
  { backend, library }: Services,
  from: string,
  to: string,
  addUndo: AddUndo,
): Promise<void> {
  const owners = [
    ...library.worlds.peek().map((owner) => ({ ...owner, route: routes.assignToWorld })),
    ...library.campaigns.peek().map((owner) => ({ ...owner, route: routes.assignToCampaign })),
  ];
  for (const { id, lorebooks, route } of owners.filter((owner) => owner.lorebooks.includes(from))) {
    const assign = (body: Assignment) => backend.call(route, { params: { id }, body });
    await assign({ add: [to], remove: [from], order: lorebooks.map((uuid) => (uuid === from ? to : uuid)) });
    addUndo(() => assign({ add: [from], remove: difference([to], lorebooks), order: lorebooks }));
  }
}

/** The file gets the copy's side of `fromCopy`, and a link to it takes the copy's place everywhere. The copy stays in the library. */
export function keepFile(app: Services, plan: KeepPlan, fromCopy: readonly Difference[]): Promise<Undo> {
  const { book, file, destination, comparison } = plan;
  const campaigns = campaignsWith(app, book.uuid);
  return undoable(async (addUndo) => {
    let uids = comparison.uidThere;
    addUndo(
      await destination.write((edit) => {
        refuseIfChanged(book, edit, comparison);
        uids = writeDifferences(edit, comparison, fromCopy);
      }),
    );
    const link = await linkTo(app, file, addUndo);
    await moveAmendments(app, campaigns, { from: [book.uuid], to: link, uids }, addUndo);
    await swapAssignments(app, book.uuid, link, addUndo);
  });
}

/** The operations that give the book the file's side of these differences. */
function operationsFor(book: Book, differences: readonly Difference[], uids: ReadonlyMap<number, number>): Operation[] {
  const revisions = new Map(book.entries.map(({ uid, revision }) => [uid, revision]));
  return differences.map((each): Operation => {
    const uid = each.ours?.entry.uid as number;
    if (!each.theirs) return { op: 'delete', book: book.uuid, uids: [uid] };
    const { uid: _uid, displayIndex: _displayIndex, ...entry } = renumberWakes(each.theirs.entry, uids);
    if (!each.ours) return { op: 'add', book: book.uuid, entry };
    // The copy's side was compared in translation, so a translated field may differ from the file's and not be listed.
    const names = [...differingFields(each), ...translatedFieldNames(each.ours.entry)];
    const fields = pick(entry, ...names, 'selective', 'useProbability');
    return { op: 'update', book: book.uuid, uid, fields, baseRevision: revisions.get(uid) };
  });
}

/** The copy gets the file's side of every difference but `fromCopy`, and replaces the file, which is not changed. */
export function keepCopy(app: Services, plan: KeepPlan, fromCopy: readonly Difference[]): Promise<Undo> {
  const { book, file, destination, comparison } = plan;
  const fromFile = difference(comparison.differences, fromCopy);
  const uids = inverted(comparison.uidThere);
  const edits = bookEdits(app);
  return undoable(async (addUndo) => {
    refuseIfChanged(book, await destination.read(), comparison);
    if (fromFile.length > 0) {
      const { stepId, created } = await edits.batch(operationsFor(book, fromFile, uids));
      const history = app.library.undoHistory(book.uuid);
      history.add({ stepId, label: t`Took in the edits of “${file}”` });
      addUndo(async () => history.reversed(stepId, (await edits.undoStep(stepId)).stepId));
      const added = fromFile.flatMap(({ ours, theirs }) => (theirs && !ours ? theirs.entry.uid : []));
      for (const [index, { uid }] of created.entries()) uids.set(added[index] as number, uid);
    }
    await replaceFile(app, book, { file, uids }, addUndo);
  });
}
