import type { PatternReading } from '../../../../../shared/engine/keys/pattern';
import { t } from '../../../../host/translate';
import { isSecondClick } from '../../../../ui/controls/second-click';
import { Icon } from '../../../../ui/display/icon';
import './chip.css';

export interface ChipProps {
  readonly text: string;
  readonly kind?: PatternReading['kind'];
  onEdit?(): void;
  onRemove(): void;
}

export function Chip({ text, kind = 'plain', onEdit, onRemove }: ChipProps) {
  const remove = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    // On a touch screen, moving the focus to the input would raise the keyboard.
    if (currentTarget.matches(':focus-visible'))
      currentTarget.closest('.rf-chips')?.querySelector<HTMLElement>('input, select')?.focus();
    onRemove();
  };
  return (
    <span class={`rf-chip rf-chip-${kind}`}>
      {onEdit ? (
        <button type="button" aria-label={t`Edit ${text}`} onClick={onEdit}>
          {text}
        </button>
      ) : (
        <span>{text}</span>
      )}
      <button type="button" aria-label={t`Remove ${text}`} onClick={(event) => isSecondClick(event) || remove(event)}>
        <Icon name="fa-xmark" />
      </button>
    </span>
  );
}
