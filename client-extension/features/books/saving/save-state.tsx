import { t } from '../../../host/translate';
import { Icon } from '../../../ui/display/icon';
import type { Tone } from '../../../ui/theme/tone';
import { isBlocked } from './draft';
import type { Outbox } from './outbox';
import './save-state.css';

function stateOf(outbox: Outbox, book: string): { icon: string; tone: Tone; label: string } {
  const drafts = [...outbox.drafts.value.values()].filter((draft) => draft.book === book);
  if (drafts.length === 0) return { icon: 'fa-check', tone: 'success', label: t`Saved` };
  if (drafts.some(isBlocked)) return { icon: 'fa-triangle-exclamation', tone: 'warning', label: t`Not saved` };
  if (outbox.outage.value === undefined) return { icon: 'fa-ellipsis', tone: 'neutral', label: t`Saving` };
  return outbox.storageFailed.value
    ? { icon: 'fa-triangle-exclamation', tone: 'danger', label: t`Offline: keep this page open` }
    : { icon: 'fa-plug-circle-xmark', tone: 'warning', label: t`Offline: kept on this device` };
}

/** Shows whether every edit of a book is saved. */
export function SaveState({ outbox, book }: { outbox: Outbox; book: string }) {
  const { icon, tone, label } = stateOf(outbox, book);
  return (
    <span class={`rf-save-state rf-hint rf-tone-${tone}`} role="status" title={outbox.outage.value}>
      <Icon name={icon} />
      {label}
    </span>
  );
}
