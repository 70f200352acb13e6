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

/** What has been typed, once the typing pauses. It waits longer than `useSettled`: use it where a search is dear. */
export function useDebouncedText(text: string): string {
  const [paused, setPaused] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setPaused(text), TEXT_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return paused;
}
