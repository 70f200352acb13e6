import { onTestFinished } from 'vitest';

/** The popup that was shown last. */
export const dialog = { escape() {} };

/** Stands in for `host/page/popup`. A popup that is left open goes when its test ends. */
export function showPopup(content: HTMLElement) {
  document.body.append(content);
  onTestFinished(() => content.remove());
  const closed = new Promise((resolve) => {
    dialog.escape = () => resolve(content.remove());
  });
  return { close: dialog.escape, closed };
}
