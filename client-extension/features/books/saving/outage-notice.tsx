import { t } from '../../../host/translate';
import { isNativeId } from '../../../library/book-id';
import { Button } from '../../../ui/controls/button';
import { Notice } from '../../../ui/display/notice';
import { isBlocked } from './draft';
import type { Outbox } from './outbox';

/** Says why a native book's edits are not saved. When the core fails, the window has a notice of its own. */
export function OutageNotice({ outbox }: { outbox: Outbox }) {
  const cause = outbox.outage.value;
  const isWaiting = [...outbox.drafts.value.values()].some((draft) => isNativeId(draft.book) && !isBlocked(draft));
  if (cause === undefined || !isWaiting) return null;
  return (
    <Notice tone="warning" actions={<Button onClick={() => outbox.flush()}>{t`Try again`}</Button>}>
      {t`${cause} Your edit is kept here, and is saved as soon as that works.`}
    </Notice>
  );
}
