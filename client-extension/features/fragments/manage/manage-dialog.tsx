import { routes } from '../../../../shared/contract/routes';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { type ConfirmOptions, confirm } from '../../../ui/dialogs/ask';
import { openDialog } from '../../../ui/dialogs/dialog';
import { withJobDialog } from '../../../ui/jobs/job-dialog';
import { AuthorViewButton } from '../author/open-author-view';
import type { FragmentProps, FragmentStore } from '../fragment-store';
import { DraftLorebookButton } from '../lorebook/draft-button';
import { LeftOutPages } from '../upload/left-out-pages';
import { DeleteButton, DetailsForm } from './details-form';

/** The game master's controls for one fragment. */
export function openManageDialog(store: FragmentStore, fragmentId: number): void {
  function DialogContent({ close }: { close(): void }) {
    const fragment = store.fragment(fragmentId);
    if (!fragment) return <p class="rf-muted">{t`This fragment has been deleted, or is hidden again.`}</p>;
    return (
      <div class="rf-stack">
        <DetailsForm store={store} fragment={fragment} close={close} />
        <div class="rf-row">
          <AuthorViewButton store={store} fragmentId={fragmentId} />
          <DraftLorebookButton store={store} fragment={fragment} onOpen={close} />
        </div>
        <LeftOutPages store={store} fragment={fragment} onStart={close} />
        <SealActions store={store} fragment={fragment} close={close} />
      </div>
    );
  }
  openDialog({ title: t`Manage fragment`, size: 'small', content: (close) => <DialogContent close={close} /> });
}

function SealActions({ store, fragment, close }: FragmentProps & { close(): void }) {
  const { id, title, percent } = fragment;
  const { backend } = store.app;
  const request = { params: { id }, body: { campaignId: store.scope.campaignId } };
  const confirmThen = (question: ConfirmOptions, act: () => Promise<unknown>) => async () => {
    if (await confirm({ ...question, submit: act })) close();
  };

  const openAll = confirmThen(
    {
      title: t`Open all of ${title}?`,
      message: t`Every passage is opened, and no reveal is spent.`,
      action: t`Open all`,
    },
    () =>
      withJobDialog(backend, { title: t`Opening ${title}` }, (job) => backend.call(routes.openFragment, request, job)),
  );
  const reseal = confirmThen(
    {
      title: t`Reseal ${title}?`,
      message: t`It goes back to 0%, and answers that drew on it are hidden. Other campaigns keep their progress.`,
      action: t`Reseal`,
    },
    () => backend.call(routes.resealFragment, request),
  );
  return (
    <div class="rf-row rf-manage-actions">
      <Button icon="fa-lock-open" disabled={percent === 100} onClick={openAll}>{t`Open all`}</Button>
      <Button icon="fa-lock" disabled={percent === 0} onClick={reseal}>{t`Reseal`}</Button>
      <span class="rf-grow" />
      <DeleteButton store={store} fragment={fragment} close={close} />
    </div>
  );
}
