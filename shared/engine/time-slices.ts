/** How long work may hold its thread before it lets other work run. */
const SLICE_MS = 12;

/** Await it between the steps of a long job. It throws once the job is cancelled. */
export type Pause = () => Promise<void> | undefined;

/** `standBack` is for a job that should wait longer between its slices than others need to run once. */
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

/** A message and not a timer, which a hidden tab would slow to one a second. */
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
