import { t } from '../../../host/translate';
import { unusedName } from '../../../library/taken-names';
import { Button } from '../../../ui/controls/button';
import { Notice } from '../../../ui/display/notice';
import { useFormDraft } from '../../../ui/drafts/use-form-draft';
import type { FragmentStore } from '../fragment-store';
import { ChooseMethod } from './choose-method';
import type { LorebookDraft } from './lorebook-draft';
import { ModelProgress, useModelDrafting } from './model-drafting';
import { Review } from './review';
import './lorebook.css';

interface DraftFormProps {
  readonly store: FragmentStore;
  readonly fragmentId: number;
  close(): void;
}

/** From a fragment's open text to stored entries: choose how to draft them, then review them. */
export function DraftForm({ store, fragmentId, close }: DraftFormProps) {
  const fragment = store.fragment(fragmentId);
  const draft = useFormDraft<LorebookDraft>(`lorebook-draft:${fragmentId}:${store.scope.campaignId}`, {
    rows: [],
    upTo: 0,
    partsLeft: [],
    book: null,
    bookName: unusedName(fragment?.title ?? '', store.app.library.books.value),
    createdBook: null,
    assigns: true,
  });
  const { rows, upTo, partsLeft } = draft.values;
  const hasStarted = rows.length + partsLeft.length > 0;
  const isResealed = hasStarted && upTo > (fragment?.revealedChunks ?? 0);
  const drafting = useModelDrafting(draft, isResealed);

  if (!fragment) return <p class="rf-muted">{t`This fragment has been deleted, or is hidden again.`}</p>;
  if (isResealed) {
    return (
      <Notice tone="warning" actions={<Button onClick={draft.discard}>{t`Discard them`}</Button>}>
        {t`Your drafts come from text that is sealed again. They return once it is open.`}
      </Notice>
    );
  }
  return (
    <div class="rf-stack rf-entry-review">
      <ModelProgress drafting={drafting} draft={draft} />
      {!hasStarted && <ChooseMethod store={store} fragment={fragment} draft={draft} askModel={drafting.start} />}
      {hasStarted && !drafting.busy && <Review store={store} draft={draft} close={close} />}
    </div>
  );
}
