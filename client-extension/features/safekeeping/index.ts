import type { Mount } from '../../app';
import { t } from '../../host/translate';
import { withApp } from '../../ui/with-app';

export const mount: Mount = (app, signal) => {
  const load = async () => withApp((await import('./safekeeping-tab')).SafekeepingTab, app);
  app.slots.tabs.add(
    { id: 'safekeeping', label: t`Trash & backup`, icon: 'fa-box-archive', order: 900, needsPlugin: true, load },
    signal,
  );
  app.slots.notices.add({ load: async () => withApp((await import('./storage-notice')).StorageNotice, app) }, signal);
};
