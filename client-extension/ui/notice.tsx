import type { ComponentChildren } from 'preact';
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
  /** Buttons that deal with it. */
  readonly actions?: ComponentChildren;
  readonly children: ComponentChildren;
}

/** A message that stays in its panel. For one that passes, use `notify`. */
export function Notice({ tone = 'info', actions, children }: NoticeProps) {
  return (
    <div class={`rf-notice rf-tone-${tone}`} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon name={ICONS[tone]} />
      <div class="rf-notice-text">{children}</div>
      {actions && <div class="rf-row">{actions}</div>}
    </div>
  );
}

/** A task's error, if it has one. */
export function ErrorNotice({ error }: { readonly error: string | undefined }) {
  return error === undefined ? null : <Notice tone="danger">{error}</Notice>;
}
