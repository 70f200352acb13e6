import { omit, uniqBy } from 'lodash-es';
import type { SealedFile, Upload } from '../../contract/subjects/fragment-routes';
import { msg } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { type Fragment, isEditedSinceReading } from '../../fragments/fragment';
import type { PageCaption } from '../../fragments/pdf/pdf-markdown';
import { type ReadingChoices, readingWarnings } from '../../fragments/reading';
import type { CoreContext } from '../ports/context';
import { loadReaders } from '../readers/load-readers';
import { getWorld } from '../worlds/worlds';
import { replaceAllPassages } from './authoring/replace-passages';
import { findFragmentRow, toFragment } from './fragment-rows';
import { passagesOf, sealFragment } from './seal';

async function extract(
  context: CoreContext,
  bytes: Uint8Array,
  filename: string,
  choices: ReadingChoices,
  signal: AbortSignal,
) {
  context.job.begin('reading');
  const { extractText } = await loadReaders();
  const extracted = await extractText(bytes, filename, context.ports.readPdf, choices);
  // Reading a PDF is slow, and a request that was cancelled meanwhile must store nothing.
  signal.throwIfAborted();
  return extracted;
}

const withWarnings = (fragment: Fragment): SealedFile => ({
  ...fragment,
  warnings: readingWarnings(fragment.original ?? {}),
});

/** Reads an uploaded document, and resolves to the function that stores it. */
export async function readUpload(
  context: CoreContext,
  worldId: number,
  upload: Upload & ReadingChoices,
  original: Uint8Array,
  signal: AbortSignal,
) {
  getWorld(context.db, worldId);
  const { text, pagesWithoutText, ...rest } = await extract(context, original, upload.filename, upload, signal);
  const report = { ...rest, ...(pagesWithoutText?.length ? { pagesWithoutText } : {}) };
  return () => withWarnings(sealFragment(context, worldId, upload, { text, original, report }));
}

/** Refuses a fragment whose text did not come from its file alone, since reading the file again would lose the rest. */
function rereadable({ db }: CoreContext, id: number, campaignId: number | null) {
  const row = findFragmentRow(db, id, campaignId);
  const fragment = toFragment(row);
  const { original, title } = fragment;
  if (row.file === null || !(original?.encoding || original?.pagesWithoutText)) {
    throw new Refusal('conflict', msg`"${title}" has no file with a guessed encoding or a page that was left out.`);
  }
  if (isEditedSinceReading(fragment)) {
    throw new Refusal('conflict', msg`The text of "${title}" was edited, and reading its file again would undo that.`);
  }
  const captions: PageCaption[] = JSON.parse(row.original ?? '{}').captions ?? [];
  return { row, file: row.file, original, captions };
}

/**
 * Reads a fragment's file again with the user's choices and the captions of earlier readings, and resolves to the
 * function that replaces its passages.
 */
export async function reread(
  context: CoreContext,
  id: number,
  choices: ReadingChoices & { campaignId: number | null },
  signal: AbortSignal,
) {
  const { file, original, captions: earlier } = rereadable(context, id, choices.campaignId);
  const captions = uniqBy([...(choices.captions ?? []), ...earlier], 'page');
  const bytes = await context.uploads.read(file);
  const { text, ...report } = await extract(context, bytes, original.filename, { ...choices, captions }, signal);
  return () =>
    context.db.transaction(() => {
      const { db } = context;
      const { row } = rereadable(context, id, choices.campaignId);
      replaceAllPassages(context, row, passagesOf({ text, original: bytes }));
      const readAtRevision = db.number('SELECT revision FROM Fragments WHERE id = ?', id);
      db.run(
        'UPDATE Fragments SET original = ? WHERE id = ?',
        JSON.stringify({ ...omit(original, 'hasUnclosedComment'), ...report, readAtRevision, captions }),
        id,
      );
      context.announce('fragment.updated', { id, worldId: row.worldId });
      return withWarnings(toFragment(findFragmentRow(db, id, choices.campaignId)));
    });
}
