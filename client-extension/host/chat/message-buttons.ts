export interface MessageButton {
  /** A CSS class that only this button has. Clicks are recognised by it. */
  readonly className: string;
  /** A Font Awesome class, such as `fa-book-open`. */
  readonly icon: string;
  readonly label: string;
  /** `shown` is beside the edit button; `folded` is in the "…" menu of message actions. */
  readonly placement: 'shown' | 'folded';
  onClick(messageId: number): void;
}

const SELECTOR = {
  rows: '#message_template .mes_buttons, #chat .mes_buttons',
  shownBefore: '.mes_edit',
  folded: '.extraMesButtons',
  message: '.mes',
} as const;

/** Puts a button on every message, and into SillyTavern's message template so that later messages get it too. */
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
