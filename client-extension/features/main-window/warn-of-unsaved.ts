import type { PageTransport } from '../../backend/page/page-transport';
import { warnUntil } from '../../host/page/toasts';
import { unsavedLine } from './home-state';

/** Tells of a failing upload also while the window is closed, and has the browser ask before the tab is closed on it. */
export function warnOfUnsavedChanges({ saveState }: PageTransport, signal: AbortSignal): void {
  let failing: AbortController | undefined;
  const stop = saveState.subscribe((state) => {
    if (state.kind === 'retrying' && !failing) {
      failing = new AbortController();
      warnUntil(failing.signal, unsavedLine(state.message));
    } else if (state.kind === 'saved') {
      failing?.abort();
      failing = undefined;
    }
  });
  signal.addEventListener('abort', stop);
  const askFirst = (event: Event) => saveState.peek().kind === 'retrying' && event.preventDefault();
  window.addEventListener('beforeunload', askFirst, { signal });
}
