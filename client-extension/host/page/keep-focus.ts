/** An element that had the focus inside it, and its place among its siblings at that time. */
interface Place {
  readonly element: HTMLElement;
  readonly index: number;
}

const CONTROL = 'a, button, input, select, summary, textarea';

/** The element that `keepFocusIn` last focused for want of a better one. */
let standIn: Element | undefined;

/** Whether the focused control is gone, so that a view which knows a better place for the focus may move it there. */
export const hasLostFocus = (): boolean =>
  document.activeElement === document.body || document.activeElement === standIn;

/**
 * Keeps the keyboard's place when the focused control is removed, moved or disabled. The focus goes to what took its
 * place, or to an `autofocus` control in that. Otherwise it would fall to the page, where SillyTavern's hotkeys apply.
 * A control that is drawn anew elsewhere keeps the focus if it has the same `data-focus-key`.
 */
export function keepFocusIn(root: HTMLElement, signal: AbortSignal): void {
  let path: Place[] = [];
  let isByKeyboard = false;
  const rememberPath = ({ target }: Event) => {
    if (!(target instanceof Element)) return;
    isByKeyboard = target.matches(':focus-visible');
    // A dialog on top, such as a confirmation, may remove the control that opened it.
    if (root.contains(target) || !target.closest('dialog')) path = pathTo(target, root);
  };
  const observer = new MutationObserver((changes) => {
    const focused = path[0]?.element;
    if (!focused || (document.activeElement !== document.body && document.activeElement !== focused)) return;
    const wasMoved = changes.some(({ addedNodes }) => [...addedNodes].some((node) => node.contains(focused)));
    const redrawn = focused.isConnected ? undefined : withSameKey(focused, root);
    if (redrawn) redrawn.focus({ preventScroll: !isByKeyboard });
    else if (!focused.isConnected || focused.matches(':disabled')) focusNearest(path);
    else if (wasMoved) focused.focus({ preventScroll: true });
  });
  observer.observe(root, { childList: true, subtree: true, attributeFilter: ['disabled'] });
  // Nothing below a dialog can be focused until the dialog leaves the page.
  observer.observe(document.body, { childList: true });
  const focusEvents = ['focusin', 'pointerdown'];
  for (const type of focusEvents) document.addEventListener(type, rememberPath, true);
  signal.addEventListener('abort', () => {
    observer.disconnect();
    for (const type of focusEvents) document.removeEventListener(type, rememberPath, true);
  });
}

/** From the target up to the root. It is empty for a target outside the root. */
function pathTo(target: Element, root: HTMLElement): Place[] {
  const path: Place[] = [];
  for (let element: Element | null = target; element && root.contains(element); element = element.parentElement) {
    if (!(element instanceof HTMLElement)) continue;
    path.push({ element, index: [...(element.parentElement?.children ?? [])].indexOf(element) });
  }
  return path;
}

function withSameKey({ dataset: { focusKey } }: HTMLElement, root: HTMLElement): HTMLElement | undefined {
  return [...root.querySelectorAll<HTMLElement>('[data-focus-key]')].find(
    ({ dataset }) => dataset.focusKey === focusKey,
  );
}

function focusNearest(path: readonly Place[]): void {
  const remaining = path.map(({ element }) => element).filter((element) => element.isConnected);
  const removed = path.findLast(({ element }) => !element.isConnected);
  const successor = removed && [...(remaining[0]?.children ?? [])].slice(0, removed.index + 1).at(-1);
  const wanted = successor?.querySelector<HTMLElement>('[autofocus]');
  if (wanted) {
    wanted.focus();
    if (document.activeElement === wanted) return;
  }
  // Never another control, which a second Enter would press unseen.
  const candidates = [successor, ...remaining].filter((element) => element instanceof HTMLElement);
  standIn = candidates.find((element) => !element.matches(CONTROL) && tryFocus(element));
}

function tryFocus(element: HTMLElement): boolean {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  return document.activeElement === element;
}
