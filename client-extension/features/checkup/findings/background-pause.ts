import { type Pause, timeSlices } from '../../../../shared/engine/time-slices';

const TYPING_PAUSE_MS = 300;

/** Like `timeSlices`, but it waits while the user types, and runs at background priority where the browser has one. */
export function backgroundPause(signal: AbortSignal): Pause {
  let resumeAt = 0;
  const noteTyping = () => {
    resumeAt = performance.now() + TYPING_PAUSE_MS;
  };
  document.addEventListener('input', noteTyping, { capture: true, signal });

  async function waitLonger(): Promise<void> {
    // optional-api: Safari has no scheduler, and goes on at normal priority.
    await globalThis.scheduler?.postTask(() => undefined, { priority: 'background' });
    while (performance.now() < resumeAt) await new Promise((later) => setTimeout(later, resumeAt - performance.now()));
  }
  return timeSlices(signal, waitLonger);
}
