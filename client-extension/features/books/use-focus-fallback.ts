import { useLayoutEffect, useRef } from 'preact/hooks';

/** Props for a view's root element, which takes the focus when the focused control is removed. */
export function useFocusFallback<Root extends HTMLElement>() {
  const ref = useRef<Root>(null);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) ref.current?.focus({ preventScroll: true });
  });
  return { ref, tabIndex: -1 };
}
