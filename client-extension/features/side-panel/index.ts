import { once } from 'lodash-es';
import { errorMessage } from '../../../shared/errors/error-message';
import type { Mount } from '../../app';
import { addWandItem } from '../../host/page/menus';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';

export const mount: Mount = (app, signal) => {
  const load = once(async () => (await import('./side-panel')).followSideLocation(app, signal));
  let lastTab = 'lore';
  const stop = app.sideLocation.subscribe((location) => {
    if (!location) return;
    lastTab = location.tab;
    load().catch((error) => notify('error', t`RoleForge could not open. Reload the page. (${errorMessage(error)})`));
  });
  signal.addEventListener('abort', stop);
  const reopen = () => {
    app.sideLocation.value = { tab: lastTab };
  };
  addWandItem({ label: t`RoleForge side panel`, icon: 'fa-table-columns', onClick: reopen }, signal);
};
