import type { Mount } from '../../app';
import { addCommand } from '../../host/page/commands';
import { t } from '../../host/translate';
import { withProps } from '../../ui/slots/with-props';
import { campaignCommand } from './campaign-command';
import { followRenamedCharacters } from './renamed-characters';

export const mount: Mount = (app, signal) => {
  const load = async () => withProps((await import('./campaigns-tab')).CampaignsTab, { app });
  app.slots.tabs.add(
    { id: 'campaigns', label: t`Campaigns`, icon: 'fa-map', order: 0, needsPlugin: true, load },
    signal,
  );
  addCommand(campaignCommand(app), signal);
  followRenamedCharacters(app, signal);
};
