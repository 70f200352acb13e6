import type { Mount } from '../../app';
import { t } from '../../host/translate';
import { withProps } from '../../ui/with-props';

export const mount: Mount = (app, signal) => {
  const load = async () => withProps((await import('./safekeeping-tab')).SafekeepingTab, { app });
  app.slots.tabs.add(
    { id: 'safekeeping', label: t`Trash & backup`, icon: 'fa-box-archive', order: 900, needsPlugin: true, load },
    signal,
  );
  app.slots.notices.add(
    { load: async () => withProps((await import('./storage-notice')).StorageNotice, { app }) },
    signal,
  );
};
