import type { PageTransport } from '../../backend/page/page-transport';
import { resetWarning, warnOnce } from '../../host/page/toasts';
import { unsavedLine } from './home-state';

/** Tells of a failing upload also while the window is closed, and has the browser ask before the tab is closed on it. */
export function warnOfUnsavedChanges({ saveState }: PageTransport, signal: AbortSignal): void {
  const stop = saveState.subscribe((state) => {
    if (state.kind === 'retrying') warnOnce('unsaved', unsavedLine(state.message));
    else if (state.kind === 'saved') resetWarning('unsaved');
  });
  signal.addEventListener('abort', stop);
  const askFirst = (event: Event) => saveState.peek().kind === 'retrying' && event.preventDefault();
  window.addEventListener('beforeunload', askFirst, { signal });
}
