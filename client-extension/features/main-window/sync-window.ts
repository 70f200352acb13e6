import { errorMessage } from '../../../shared/errors/error-message';
import type { App } from '../../app';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import type { Dialog } from '../../ui/dialogs/dialog';

/**
 * Keeps the main window open while `app.windowLocation` is set. Returns a function that opens it, by default on the
 * last tab shown.
 */
export function syncWindowWithLocation(app: App, signal: AbortSignal): (tab?: string) => void {
  let lastTab = '';
  let shown: Promise<Dialog | undefined> | undefined;

  function show(): void {
    const opening = import('./window')
      .then(({ openWindow }) => openWindow(app))
      .catch((error) => void notify('error', t`RoleForge could not open. Reload the page. (${errorMessage(error)})`));
    shown = opening;
    void opening.then(async (dialog) => {
      await dialog?.closing;
      if (shown === opening) app.windowLocation.value = undefined;
    });
  }

  function hide(): void {
    void shown?.then((dialog) => dialog?.close());
    shown = undefined;
  }

  const stop = app.windowLocation.subscribe((current) => {
    lastTab = current?.tab ?? lastTab;
    if (!current) hide();
    else if (!shown) show();
  });
  signal.addEventListener('abort', () => {
    stop();
    hide();
  });
  return (tab = lastTab) => {
    app.windowLocation.value = { tab };
  };
}
