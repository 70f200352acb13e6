import { isEditedSinceReading } from '../../../../shared/fragments/fragment';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { confirm } from '../../../ui/dialogs/ask';
import { Notice } from '../../../ui/display/notice';
import type { FragmentProps } from '../fragment-store';

/** An edit does not reach the uploaded document, which would hand the dropped text to a player after all. */
export function OriginalNotice({ store, fragment }: FragmentProps) {
  const { id, kind, original } = fragment;
  if (!original || kind !== 'document' || !isEditedSinceReading(fragment)) return null;
  const remove = () =>
    confirm({
      title: t`Remove ${original.filename}?`,
      message: t`The file is deleted for good. The passages stay as they are.`,
      action: t`Remove`,
      danger: true,
      submit: () => store.update(id, { removeOriginal: true }),
    });
  return (
    <Notice tone="warning" actions={<Button onClick={remove}>{t`Remove the file`}</Button>}>
      {t`At 100% a player can save the original file, which still has whatever you changed or dropped.`}
    </Notice>
  );
}
