import { routes } from '../../../../shared/contract/routes';
import type { DraftedEntry } from '../../../../shared/fragments/lorebook/drafted-entry';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { bookEdits } from '../../../library/edits/book-edits';
import type { FormDraft } from '../../../ui/drafts/use-form-draft';
import { entriesLabel } from '../../../ui/wording/labels';
import type { FragmentStore } from '../fragment-store';
import type { LorebookDraft } from './lorebook-draft';

async function createBook({ app }: FragmentStore, draft: FormDraft<LorebookDraft>): Promise<string> {
  const { uuid } = await app.backend.call(routes.createBook, { body: { name: draft.values.bookName.trim() } });
  // If a later step fails, another try goes into this book and makes no second one.
  draft.set({ book: uuid, createdBook: uuid });
  return uuid;
}

/** The book goes to the campaign, and not to its world, since other campaigns may not have deciphered this text. */
function assignBook({ app, scope }: FragmentStore, uuid: string): Promise<unknown> {
  const route = scope.campaignId === null ? routes.assignToWorld : routes.assignToCampaign;
  return app.backend.call(route, { params: { id: scope.campaignId ?? scope.worldId }, body: { add: [uuid] } });
}

/** Adds the entries to the draft's book in one step, and opens that book in the editor. */
export async function storeEntries(
  store: FragmentStore,
  draft: FormDraft<LorebookDraft>,
  entries: readonly DraftedEntry[],
): Promise<void> {
  const { book: chosen, createdBook, assigns } = draft.values;
  const book = chosen ?? (await createBook(store, draft));
  if (assigns && (chosen === null || chosen === createdBook)) await assignBook(store, book);
  // After a lost answer the entries may be there. Ticks that follow the book's titles keep them from being added twice.
  draft.update(({ rows }) => ({ rows: rows.map((row) => (row.isChosen ? { ...row, isChosen: undefined } : row)) }));
  await bookEdits(store.app).batch(entries.map((entry) => ({ op: 'add', book, entry })));
  draft.discard();
  notify('success', t`Added ${entriesLabel(entries.length)}.`);
  store.app.windowLocation.value = { tab: 'books', book };
}
