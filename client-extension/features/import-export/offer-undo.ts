import { isEmpty, pickBy } from 'lodash-es';
import { routes } from '../../../shared/contract/routes';
import type { BookSettings, BookSummary } from '../../../shared/lore/book';
import type { Services } from '../../library/edits/book-edits';
import type { UndoItem } from '../../library/undo-history';

/** Returns a function that switches the settings that differ from `before` back and forth, unless they were edited since. */
function settingsReverser({ backend, library }: Services, before: BookSummary): () => Promise<void> {
  const current = () => library.books.peek().find(({ uuid }) => uuid === before.uuid) ?? before;
  let [from, to] = [current(), before];
  return async () => {
    const settings = pickBy(to.settings, (value, name) => {
      const [left, now] = [from, current()].map((book) => book.settings[name as keyof BookSettings]);
      return value !== left && now === left;
    });
    const body = { settings, dormantSettings: to.dormantSettings };
    [from, to] = [to, from];
    if (!isEmpty(settings)) await backend.call(routes.updateBook, { params: { uuid: before.uuid }, body });
  };
}

/** Adds a step that has just changed the book `before` to the editor's Undo. Returns the same undo, for a dialog. */
export function offerUndo(app: Services, before: BookSummary, { stepId, label }: UndoItem): () => Promise<void> {
  const history = app.library.undoHistory(before.uuid);
  const reverseSettings = settingsReverser(app, before);
  history.add({ stepId, label, reverseSettings });
  return async () => {
    const reversal = await app.backend.call(routes.undoStep, { params: { id: stepId }, body: {} });
    history.reversed(stepId, reversal.stepId);
    await reverseSettings();
  };
}
