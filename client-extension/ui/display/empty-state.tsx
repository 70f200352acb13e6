import type { ComponentChildren } from 'preact';
import { Icon } from './icon';
import './empty-state.css';

export interface EmptyStateProps {
  readonly icon: string;
  readonly title: string;
  /** Tells the user what to do next. */
  readonly hint: string;
  /** Buttons for the next step. */
  readonly children?: ComponentChildren;
}

export function EmptyState({ icon, title, hint, children }: EmptyStateProps) {
  return (
    <div class="rf-empty">
      <Icon name={icon} />
      <h3>{title}</h3>
      <p class="rf-muted">{hint}</p>
      {children && <div class="rf-row">{children}</div>}
    </div>
  );
}
