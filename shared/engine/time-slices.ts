/** How long a job may block its thread before it yields. */
const SLICE_MS = 12;

/**
 * Awaited between the steps of a long job, to yield when its time slice is used up. Throws once the job is cancelled.
 */
export type Pause = () => Promise<void> | undefined;

/**
 * Creates the `Pause` for one job. `waitLonger` is awaited after each yield, for a job that should run at low priority.
 */
export function timeSlices(signal?: AbortSignal, waitLonger?: () => Promise<void>): Pause {
  let sliceStart = performance.now();
  return () => {
    signal?.throwIfAborted();
    if (performance.now() - sliceStart < SLICE_MS) return undefined;
    return yieldToEventLoop().then(async () => {
      if (waitLonger) await waitLonger();
      signal?.throwIfAborted();
      sliceStart = performance.now();
    });
  };
}

/** Uses a MessageChannel because a hidden tab throttles timers to one a second. */
function yieldToEventLoop(): Promise<void> {
  return new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resume();
    };
    port2.postMessage(null);
  });
}
