import { useEffect, useState } from 'preact/hooks';
import { type Loaded, useLoaded } from './use-loaded';

const LOAD_PAUSE_MS = 150;
const TEXT_PAUSE_MS = 250;

/** As `useLoaded`, for inputs that change at every keystroke: it loads once the typing pauses. */
export function useDebouncedLoad<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  inputs: readonly unknown[],
): Loaded<Value> {
  return useLoaded(async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, LOAD_PAUSE_MS));
    signal.throwIfAborted();
    return load(signal);
  }, inputs);
}

/** The text as of the last pause in typing. It waits longer than `useDebouncedLoad`, for expensive searches. */
export function useDebouncedText(text: string): string {
  const [debounced, setDebounced] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setDebounced(text), TEXT_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return debounced;
}
