import { type Pause, timeSlices } from '../../../../shared/engine/time-slices';

const REST_MS = 300;

/** As `timeSlices`, but the work stands still while the user types, and where the browser ranks tasks it comes last. */
export function backgroundPause(signal: AbortSignal): Pause {
  let restsAt = 0;
  const noteTyping = () => {
    restsAt = performance.now() + REST_MS;
  };
  document.addEventListener('input', noteTyping, { capture: true, signal });

  async function waitLonger(): Promise<void> {
    await globalThis.scheduler?.postTask(() => undefined, { priority: 'background' });
    while (performance.now() < restsAt) await new Promise((later) => setTimeout(later, restsAt - performance.now()));
  }
  return timeSlices(signal, waitLonger);
}
