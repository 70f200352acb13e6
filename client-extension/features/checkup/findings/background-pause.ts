import { type Pause, timeSlices } from '../../../../shared/engine/time-slices';

/** As `timeSlices`, but where the browser can rank its tasks, typing and drawing come first. */
export function backgroundPause(signal: AbortSignal): Pause {
  let slice = timeSlices(signal);
  const startSlice = () => {
    slice = timeSlices(signal);
  };
  return () => slice()?.then(() => globalThis.scheduler?.postTask(startSlice, { priority: 'background', signal }));
}
