import type { App } from '../../app';
import { warnUntil } from '../../host/page/toasts';
import { unsavedLine } from './home-state';

/** Tells of a failing upload also while the window is closed, and has the browser ask before the tab is closed on it. */
export function warnOfUnsavedChanges({ homes, windowLocation }: App, signal: AbortSignal): void {
  const { saveState } = homes.page;
  let warning: AbortController | undefined;
  function update(): void {
    const state = saveState.peek();
    // The window has a notice of its own, which a toast would cover.
    if (state.kind === 'saved' || windowLocation.peek()) {
      warning?.abort();
      warning = undefined;
    } else if (state.kind === 'retrying' && !warning) {
      warning = new AbortController();
      warnUntil(warning.signal, unsavedLine(state.message));
    }
  }
  signal.addEventListener('abort', saveState.subscribe(update));
  signal.addEventListener('abort', windowLocation.subscribe(update));
  const askFirst = (event: Event) => saveState.peek().kind === 'retrying' && event.preventDefault();
  window.addEventListener('beforeunload', askFirst, { signal });
}
