import { h, render } from 'preact';
import type { Mount } from '../../app';
import { addCommand } from '../../host/page/commands';
import { addSettingsDrawer, addWandItem } from '../../host/page/menus';
import { warnOnce } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { withProps } from '../../ui/slots/with-props';
import { Drawer } from './drawer';
import { warnOfEarlierLibrary } from './earlier-library';
import { lookForPluginOnReturn, reportMove } from './follow-move';
import { updateAdvice } from './home-state';
import { syncWindowWithLocation } from './sync-window';
import { warnOfUnsavedChanges } from './warn-of-unsaved';

export const mount: Mount = (app, signal) => {
  const open = syncWindowWithLocation(app, signal);
  addWandItem({ label: 'RoleForge', icon: 'fa-book-atlas', onClick: () => open() }, signal);

  const drawer = addSettingsDrawer('RoleForge', signal);
  render(h(Drawer, { app, open }), drawer);
  signal.addEventListener('abort', () => render(null, drawer));

  const load = async () => withProps((await import('./settings-tab')).SettingsTab, { app });
  app.slots.tabs.add(
    { id: 'settings', label: t`Settings`, icon: 'fa-sliders', order: 1000, needsLibrary: false, load },
    signal,
  );

  const loadSetUp = async () => withProps((await import('./set-up-tab')).SetUpTab, { app });
  app.slots.tabs.add(
    { id: 'set-up', label: t`Set up`, icon: 'fa-plug', order: 950, needsLibrary: false, load: loadSetUp },
    signal,
  );

  const tabIds = () => app.slots.tabs.items.peek().map(({ id }) => id);
  addCommand(
    {
      name: 'rf',
      help: t`Opens RoleForge.`,
      example: '/rf books',
      argument: { description: t`The tab to show`, suggest: tabIds },
      run(tab) {
        if (tab && !tabIds().includes(tab)) throw new Error(t`There is no tab “${tab}”. Try: ${tabIds().join(', ')}.`);
        open(tab || undefined);
        return '';
      },
    },
    signal,
  );

  warnOfUnsavedChanges(app, signal);
  warnOfEarlierLibrary(app, signal);
  reportMove(app, signal);
  lookForPluginOnReturn(app, signal);
  const stop = app.backend.versions.subscribe((versions) => {
    const advice = updateAdvice(versions);
    if (advice) warnOnce('versions', advice);
  });
  signal.addEventListener('abort', stop);
};
