import type { Mount } from '../../app';
import { addCommand } from '../../host/page/commands';
import { t } from '../../host/translate';
import { draftNames, draftsLoaded } from '../../ui/drafts/drafts';
import { withProps } from '../../ui/slots/with-props';
import { campaignCommand } from './campaign-command';
import { followRenamedBooks } from './renamed-books';
import { followRenamedCharacters } from './renamed-characters';

export const mount: Mount = (app, signal) => {
  const load = async () => withProps((await import('./campaigns-tab')).CampaignsTab, { app });
  app.slots.tabs.add(
    { id: 'campaigns', label: t`Campaigns`, icon: 'fa-map', order: 0, needsPlugin: true, load },
    signal,
  );
  // A world state that an earlier page load left unsaved is saved without waiting for the window to open.
  draftsLoaded.subscribe(async (loaded) => {
    if (loaded && draftNames('world-state:').length > 0)
      (await import('./world-state-draft')).resumeDrafts(app.backend);
  });
  addCommand(campaignCommand(app), signal);
  app.slots.notices.add({ load: async () => withProps((await import('./broken-links')).BrokenLinks, { app }) }, signal);
  followRenamedBooks(app, signal);
  followRenamedCharacters(app, signal);
};
