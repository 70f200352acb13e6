import { type Loaded, useLoaded } from '../../ui/use-loaded';

const PAUSE_MS = 150;

/** As `useLoaded`, for inputs that change at every keystroke: it loads once the typing pauses. */
export function useSettled<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  inputs: readonly unknown[],
): Loaded<Value> {
  return useLoaded(async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    signal.throwIfAborted();
    return load(signal);
  }, inputs);
}
