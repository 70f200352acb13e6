import { routes } from '../../../shared/contract/routes';
import type { TrashItem } from '../../../shared/contract/trash-routes';
import type { Backend } from '../../backend/backend';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { Button, IconButton } from '../../ui/controls/button';
import { confirm } from '../../ui/dialogs/ask';
import { Badge } from '../../ui/display/badge';
import { ErrorNotice } from '../../ui/display/notice';
import { useTask } from '../../ui/hooks/use-task';
import { timeLabel } from '../../ui/wording/labels';
import '../../ui/controls/checkbox.css';
import './trash-row.css';

interface TrashRowProps {
  readonly backend: Backend;
  readonly item: TrashItem;
  readonly selected: boolean;
  /** Without it, the row has no checkbox. */
  onSelect?(): void;
}

export function TrashRow({ backend, item, selected, onSelect }: TrashRowProps) {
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
      <div class="rf-row rf-trash-row">
        {onSelect && (
          <input
            type="checkbox"
            class="rf-checkbox"
            aria-label={t`Select ${title}`}
            checked={selected}
            onChange={onSelect}
          />
        )}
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
