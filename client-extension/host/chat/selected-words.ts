/** Text that is selected within one message, and where it is on the screen. */
export interface SelectedWords {
  readonly text: string;
  readonly box: DOMRect;
}

/** `undefined` also while the selection runs over several messages, or has been scrolled out of the chat's view. */
export function selectedWords(): SelectedWords | undefined {
  const selection = document.getSelection();
  const text = String(selection).trim();
  if (!selection || text === '') return undefined;
  const range = selection.getRangeAt(0);
  const { commonAncestorContainer: node } = range;
  const element = node instanceof Element ? node : node.parentElement;
  const view = element?.closest('.mes_text')?.closest('#chat')?.getBoundingClientRect();
  const box = range.getBoundingClientRect();
  // A message that is being edited holds a text area, whose selection has no box.
  return view && box.height > 0 && box.bottom > view.top && box.top < view.bottom ? { text, box } : undefined;
}
