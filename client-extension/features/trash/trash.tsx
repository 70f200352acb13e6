import { useState } from 'preact/hooks';
import { routes } from '../../../shared/contract/routes';
import type { TrashItem } from '../../../shared/contract/trash-routes';
import type { Backend } from '../../backend/backend';
import { queries } from '../../backend/queries/definitions';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { Button, IconButton } from '../../ui/controls/button';
import { confirm } from '../../ui/dialogs/ask';
import { Badge } from '../../ui/display/badge';
import { ErrorNotice } from '../../ui/display/notice';
import { useQuery } from '../../ui/hooks/use-query';
import { useTask } from '../../ui/hooks/use-task';
import { timeLabel } from '../../ui/wording/labels';

const PAGE_SIZE = 50;

export function Trash({ backend }: { backend: Backend }) {
  const [offset, setOffset] = useState(0);
  const { value, error } = useQuery(backend, queries.trash({ limit: PAGE_SIZE, offset }));
  const total = value?.total ?? 0;
  if (offset > 0 && offset >= total) setOffset(offset - PAGE_SIZE);

  const empty = () =>
    confirm({
      title: t`Empty the trash?`,
      message: t`Everything in it is deleted for good.`,
      action: t`Empty the trash`,
      danger: true,
      submit: () => backend.call(routes.emptyTrash, {}),
    });

  return (
    <section class="rf-card rf-stack" aria-label={t`Trash`}>
      <div class="rf-row">
        <h3 class="rf-grow">{t`Trash`}</h3>
        {total > 0 && <Button variant="danger" onClick={empty}>{t`Empty the trash`}</Button>}
      </div>
      <ErrorNotice error={error} />
      {value?.total === 0 && (
        <p class="rf-muted">{t`The trash is empty. Books and entries that you delete wait here until you restore or remove them.`}</p>
      )}
      {total > 0 && (
        <ul class="rf-list">
          {value?.items.map((item) => (
            <TrashRow key={item.id} backend={backend} item={item} />
          ))}
        </ul>
      )}
      {total > PAGE_SIZE && (
        <div class="rf-actions">
          <span class="rf-hint">{t`${offset + 1}–${Math.min(offset + PAGE_SIZE, total)} of ${total}`}</span>
          <Button disabled={offset === 0} onClick={() => setOffset(offset - PAGE_SIZE)}>{t`Newer`}</Button>
          <Button
            disabled={offset + PAGE_SIZE >= total}
            onClick={() => setOffset(offset + PAGE_SIZE)}
          >{t`Older`}</Button>
        </div>
      )}
    </section>
  );
}

function TrashRow({ backend, item }: { backend: Backend; item: TrashItem }) {
  const task = useTask();
  const { id, kind, title, excerpt, bookName, deletedAt } = item;
  const restore = async () => {
    await backend.call(routes.restoreFromTrash, { params: { id } });
    notify(
      'success',
      kind === 'book' ? t`“${title}” is back in the library.` : t`“${title}” is back in “${bookName}”.`,
    );
  };
  const remove = () =>
    confirm({
      title: t`Delete “${title}” for good?`,
      message: t`This cannot be undone.`,
      action: t`Delete`,
      danger: true,
      submit: () => backend.call(routes.removeFromTrash, { params: { id } }),
    });
  return (
    <li>
      <div class="rf-row">
        <div class="rf-row-text">
          <strong>{title}</strong> <Badge>{kind === 'book' ? t`Book` : t`Entry of ${bookName}`}</Badge>
          <p class="rf-hint rf-truncate">{[timeLabel(deletedAt), excerpt].filter(Boolean).join(' · ')}</p>
        </div>
        <Button
          icon="fa-rotate-left"
          aria-label={t`Restore ${title}`}
          busy={task.busy}
          onClick={() => task.run(restore)}
        >
          {t`Restore`}
        </Button>
        <IconButton icon="fa-trash-can" label={t`Delete ${title} for good`} onClick={remove} />
      </div>
      <ErrorNotice error={task.error} />
    </li>
  );
}
