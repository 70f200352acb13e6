import { useLayoutEffect, useRef } from 'preact/hooks';

/** Props for a view's root, which catches the focus when the control that had it is drawn no more. */
export function useFocusNet<Root extends HTMLElement>() {
  const ref = useRef<Root>(null);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) ref.current?.focus({ preventScroll: true });
  });
  return { ref, tabIndex: -1 };
}
