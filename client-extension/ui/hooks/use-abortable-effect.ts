import { useEffect } from 'preact/hooks';

/** As `useEffect`, for work that ends with a signal. It aborts when one of `inputs` changes, and on unmounting. */
export function useAbortableEffect(effect: (signal: AbortSignal) => void, inputs: readonly unknown[]): void {
  useEffect(() => {
    const controller = new AbortController();
    effect(controller.signal);
    return () => controller.abort();
  }, inputs);
}
