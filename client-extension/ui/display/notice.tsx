import type { ComponentChildren } from 'preact';
import { t } from '../../host/translate';
import { Button } from '../controls/button';
import { Icon } from './icon';
import './notice.css';

const ICONS = {
  info: 'fa-circle-info',
  success: 'fa-circle-check',
  warning: 'fa-triangle-exclamation',
  danger: 'fa-circle-exclamation',
} as const;

export interface NoticeProps {
  readonly tone?: keyof typeof ICONS;
  /** Buttons shown beside the message. */
  readonly actions?: ComponentChildren;
  readonly children: ComponentChildren;
}

/** A message that stays in its panel. For a toast, use `notify`. */
export function Notice({ tone = 'info', actions, children }: NoticeProps) {
  return (
    <div class={`rf-notice rf-tone-${tone}`} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon name={ICONS[tone]} />
      <div class="rf-notice-text">{children}</div>
      {actions && <div class="rf-row">{actions}</div>}
    </div>
  );
}

/** Shows an error, if there is one. With `onRetry` it has a "Try again" button. */
export function ErrorNotice({ error, onRetry }: { readonly error: string | undefined; onRetry?(): unknown }) {
  if (error === undefined) return null;
  return (
    <Notice tone="danger" actions={onRetry && <Button onClick={() => onRetry()}>{t`Try again`}</Button>}>
      {error}
    </Notice>
  );
}
