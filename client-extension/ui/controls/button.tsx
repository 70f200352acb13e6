import type { ButtonHTMLAttributes } from 'preact';
import { Icon } from '../display/icon';
import { isSecondClick } from './second-click';
import './button.css';

export interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'icon' | 'class'> {
  /** Use at most one `primary` button in a view. `quiet` has no border. */
  readonly variant?: 'plain' | 'primary' | 'quiet' | 'danger';
  /** A Font Awesome class. */
  readonly icon?: string;
  /** Shows a spinner and ignores clicks. Unlike `disabled`, it keeps the keyboard's focus. */
  readonly busy?: boolean;
  /** Every click counts, as for Next or Undo. Otherwise a double click or a held key acts once, unless this is a toggle. */
  readonly repeatable?: boolean;
  readonly class?: string;
}

export function Button({
  variant = 'plain',
  icon,
  busy,
  repeatable,
  class: extraClass = '',
  onClick,
  children,
  ...rest
}: ButtonProps) {
  const shownIcon = busy ? 'fa-circle-notch fa-spin' : icon;
  const actsOnce = !(repeatable || 'aria-pressed' in rest || 'aria-expanded' in rest);
  const press: ButtonProps['onClick'] = (event) => {
    if ((actsOnce && isSecondClick(event)) || busy) {
      event.preventDefault();
      event.stopPropagation();
    } else onClick?.(event);
  };
  const ignoreHeldEnter = (event: KeyboardEvent) => event.repeat && event.key === 'Enter' && event.preventDefault();
  return (
    <button
      type="button"
      class={`rf-button rf-button-${variant} ${extraClass}`}
      aria-busy={busy}
      onClick={press}
      onKeyDown={actsOnce ? ignoreHeldEnter : undefined}
      {...rest}
    >
      {shownIcon && <Icon name={shownIcon} />}
      {children}
    </button>
  );
}

/** A square button. Its label is its tooltip and its name for screen readers. */
export function IconButton({ label, class: extraClass = '', ...rest }: ButtonProps & { icon: string; label: string }) {
  return <Button variant="quiet" class={`rf-icon-button ${extraClass}`} title={label} aria-label={label} {...rest} />;
}
