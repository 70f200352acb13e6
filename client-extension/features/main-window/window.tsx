import { sortBy } from 'lodash-es';
import { useMemo } from 'preact/hooks';
import type { App } from '../../app';
import { t } from '../../host/translate';
import { Tabs } from '../../ui/controls/tabs';
import { type Dialog, openDialog } from '../../ui/dialogs/dialog';
import { ProgressBar } from '../../ui/display/progress-bar';
import { LazyView } from '../../ui/slots/lazy-view';
import { SlotViews } from '../../ui/slots/slot-views';
import { HomeNotice } from './home-notice';
import { isHomeFound, statusLine } from './home-state';
import { MoveNotice } from './move-notice';
import './window.css';

export function openWindow(app: App): Dialog {
  return openDialog({ title: 'RoleForge', size: 'large', content: () => <MainWindow app={app} /> });
}

function MainWindow({ app }: { app: App }) {
  const { backend, slots } = app;
  // The location is cleared as the window starts to fade out. Keep showing the last tab until it is gone.
  const lastLocation = useMemo(() => ({ tab: '' }), []);
  lastLocation.tab = app.windowLocation.value?.tab ?? lastLocation.tab;

  if (backend.status.value === 'checking') return <ProgressBar label={statusLine(app)} />;
  const available = slots.tabs.items.value.filter((tab) => isHomeFound(app) || !tab.needsLibrary);
  const tabs = sortBy(available, 'order');
  const tab = tabs.find(({ id }) => id === lastLocation.tab) ?? tabs[0];
  const select = (id: string) => {
    if (id !== tab?.id) app.windowLocation.value = { tab: id };
  };
  return (
    <div class="rf-window">
      <div class="rf-window-notices rf-stack">
        <HomeNotice app={app} />
        <MoveNotice app={app} />
        <SlotViews slot={slots.notices} props={{}} />
      </div>
      {tab && (
        <Tabs label={t`Parts of RoleForge`} tabs={tabs} selected={tab.id} onSelect={select}>
          <LazyView view={tab} props={{}} />
        </Tabs>
      )}
    </div>
  );
}
