import { isEmpty } from 'lodash-es';
import { t } from '../../host/translate';
import { Button } from '../controls/button';
import { Notice } from '../display/notice';
import { TextDiff } from '../display/text-diff';
import type { FormDraft } from './use-form-draft';

/** Says that a form holds edits from earlier, or that saving them would replace a change made elsewhere. */
export function DraftNotice<Values extends object>({ draft }: { draft: FormDraft<Values> }) {
  const discard = <Button onClick={draft.discard}>{t`Discard`}</Button>;
  if (isEmpty(draft.overtaken)) {
    return draft.isRestored ? <Notice actions={discard}>{t`What you typed here earlier was kept.`}</Notice> : null;
  }
  return (
    <Notice tone="warning" actions={discard}>
      <div class="rf-stack">
        <p>{t`This was changed elsewhere after you began to edit it. Saving replaces that change with yours.`}</p>
        {Object.entries(draft.overtaken).map(([field, theirs]) => {
          const mine = draft.values[field as keyof Values];
          return typeof theirs === 'string' && <TextDiff key={field} before={theirs} after={String(mine)} />;
        })}
      </div>
    </Notice>
  );
}

/** Discards a form's draft and closes the form. Escape and the dialog's own Close button keep the draft. */
export function CancelButton({ draft, close }: { draft: { discard(): void }; close(): void }) {
  const cancel = () => {
    draft.discard();
    close();
  };
  return <Button onClick={cancel}>{t`Cancel`}</Button>;
}
