export interface MessageButton {
  /** A CSS class of its own. */
  readonly className: string;
  /** A Font Awesome class, such as `fa-book-open`. */
  readonly icon: string;
  readonly label: string;
  /** Beside the edit button, or folded away under "…". */
  readonly placement: 'shown' | 'folded';
  onClick(messageId: number): void;
}

const SELECTOR = {
  rows: '#message_template .mes_buttons, #chat .mes_buttons',
  shownBefore: '.mes_edit',
  folded: '.extraMesButtons',
  message: '.mes',
} as const;

/** Puts a button on every message. It goes into the host's template, so later messages get it for nothing. */
export function addMessageButton(button: MessageButton, signal: AbortSignal): void {
  for (const row of document.querySelectorAll(SELECTOR.rows)) {
    const element = document.createElement('div');
    element.className = `mes_button fa-solid ${button.icon} ${button.className}`;
    element.title = button.label;
    element.tabIndex = 0;
    element.setAttribute('role', 'button');
    element.setAttribute('aria-label', button.label);
    if (button.placement === 'shown') row.querySelector(SELECTOR.shownBefore)?.before(element);
    else row.querySelector(SELECTOR.folded)?.prepend(element);
  }

  const onClick = ({ target }: Event) => {
    const message = target instanceof Element && target.closest(`.${button.className}`)?.closest(SELECTOR.message);
    if (message) button.onClick(Number(message.getAttribute('mesid')));
  };
  document.addEventListener('click', onClick, { signal });
  signal.addEventListener('abort', () => {
    for (const element of document.querySelectorAll(`.${button.className}`)) element.remove();
  });
}
