import { isEqual } from 'lodash-es';
import type { SavedCopy } from '../../../../shared/contract/subjects/saved-copy-routes';
import { cardBookAsFile, cardEntriesOf } from '../../../../shared/copies/card-book';
import { type EntryForm, IN_CARD, IN_FILE } from '../../../../shared/copies/entry-forms';
import { msg } from '../../../../shared/errors/message';
import { Refusal } from '../../../../shared/errors/refusal';
import { writeLorebookV3 } from '../../../../shared/formats/export/write-character-book';
import { writeWorldInfo } from '../../../../shared/formats/programs/sillytavern';
import type { BookContent } from '../../../../shared/lore/book';
import { isObject, type JsonObject } from '../../../../shared/lore/json-object';
import { FileEdit } from '../../../../shared/native/file-edit';
import { fetchCard, storeCardBook } from '../../../host/lore/card-books';
import { createNativeFile, listNativeFiles } from '../../../host/lore/files/native-files';
import { t } from '../../../host/translate';
import { nativeBookId } from '../../../library/book-id';
import { bookEdits, type Services } from '../../../library/edits/book-edits';
import { type Undo, undoable } from './undoable';

export type Place = Pick<SavedCopy, 'kind' | 'name'>;

/** Where a library book's entries can be written. */
export interface Destination {
  readonly form: EntryForm;
  /** The World Info file that is written, if one is. */
  readonly file?: string;
  /** True for a file that does not exist yet. Saving it cannot be undone. */
  readonly isNew?: boolean;
  read(): Promise<FileEdit>;
  /** Runs `work` on what is there now, and saves the result. */
  write(work: (edit: FileEdit) => void): Promise<Undo>;
}

export function existingFile(app: Services, name: string, label: string): Destination {
  const { native } = bookEdits(app);
  const id = nativeBookId(name);
  return {
    form: IN_FILE,
    file: name,
    read: async () => new FileEdit(name, await (await app.library.native()).book(name).refresh()),
    async write(work) {
      const { stepId } = await native.stepWithResult(id, work);
      const history = app.library.undoHistory(id);
      history.add({ stepId, label });
      return async () => history.reversed(stepId, (await native.undoStep(stepId)).stepId);
    },
  };
}

function newFile(name: string, book: BookContent): Destination {
  const read = async () => new FileEdit(name, writeWorldInfo({ ...book, name, entries: [] }));
  return {
    form: IN_FILE,
    file: name,
    isNew: true,
    read,
    async write(work) {
      const edit = await read();
      work(edit);
      await createNativeFile(name, edit.file);
      return async () => {};
    },
  };
}

async function replaceCardBook(avatar: string, old: unknown, next: JsonObject): Promise<Undo> {
  await storeCardBook(avatar, next);
  return async () => {
    const { book } = await fetchCard(avatar);
    if (!isObject(book) || !isEqual(book.entries, next.entries)) {
      throw new Refusal('conflict', msg`The card’s book has changed since, and undoing would overwrite that.`);
    }
    await storeCardBook(avatar, isObject(old) ? old : null);
  };
}

function card(avatar: string, book: BookContent): Destination {
  return {
    form: IN_CARD,
    read: async () => new FileEdit(avatar, cardBookAsFile((await fetchCard(avatar)).book)),
    async write(work) {
      const { book: old } = await fetchCard(avatar);
      const edit = new FileEdit(avatar, cardBookAsFile(old));
      const header = edit.uids.length > 0 ? {} : (writeLorebookV3({ ...book, entries: [] }).data as JsonObject);
      work(edit);
      return replaceCardBook(avatar, old, { ...header, entries: cardEntriesOf(edit.file) });
    },
  };
}

/** For a character with a primary book. SillyTavern fills the card from that file, so a change to the card alone would not last. */
function cardWithFile(avatar: string, file: Destination): Destination {
  const write: Destination['write'] = (work) =>
    undoable(async (addUndo) => {
      addUndo(await file.write(work));
      const saved = await file.read();
      const entries = saved.uids.map((uid) => IN_CARD.write(IN_FILE.read(saved.native(uid), uid)));
      addUndo(
        await replaceCardBook(avatar, (await fetchCard(avatar)).book, { name: file.file, extensions: {}, entries }),
      );
    });
  return { ...file, write };
}

export async function openDestination(app: Services, { kind, name }: Place, book: BookContent): Promise<Destination> {
  await app.library.native();
  const files = (await listNativeFiles()).map((file) => file.name);
  const label = t`Saved “${book.name}” here`;
  if (kind === 'file') return files.includes(name) ? existingFile(app, name, label) : newFile(name, book);
  const { world } = await fetchCard(name);
  return world !== undefined && files.includes(world)
    ? cardWithFile(name, existingFile(app, world, label))
    : card(name, book);
}
