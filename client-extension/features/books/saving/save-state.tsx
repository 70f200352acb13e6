import { t } from '../../../host/translate';
import { Icon } from '../../../ui/display/icon';
import type { Tone } from '../../../ui/theme/tone';
import { isHeld } from './draft';
import type { Outbox } from './outbox';
import './save-state.css';

function stateOf(outbox: Outbox, book: string): { icon: string; tone: Tone; words: string } {
  const drafts = [...outbox.drafts.value.values()].filter((draft) => draft.book === book);
  if (drafts.length === 0) return { icon: 'fa-check', tone: 'success', words: t`Saved` };
  if (drafts.some(isHeld)) return { icon: 'fa-triangle-exclamation', tone: 'warning', words: t`Not saved` };
  if (outbox.outage.value === undefined) return { icon: 'fa-ellipsis', tone: 'neutral', words: t`Saving` };
  return outbox.volatile.value
    ? { icon: 'fa-triangle-exclamation', tone: 'danger', words: t`Offline: keep this page open` }
    : { icon: 'fa-plug-circle-xmark', tone: 'warning', words: t`Offline: kept on this device` };
}

/** Whether the plugin has every edit of a book. */
export function SaveState({ outbox, book }: { outbox: Outbox; book: string }) {
  const { icon, tone, words } = stateOf(outbox, book);
  return (
    <span class={`rf-save-state rf-hint rf-tone-${tone}`} role="status" title={outbox.outage.value}>
      <Icon name={icon} />
      {words}
    </span>
  );
}
