import { sortBy } from 'lodash-es';
import { useMemo } from 'preact/hooks';
import type { App } from '../../app';
import type { Backend } from '../../backend/backend';
import { t } from '../../host/translate';
import type { Tab } from '../../slots';
import { Button } from '../../ui/controls/button';
import { Tabs } from '../../ui/controls/tabs';
import { type Dialog, openDialog } from '../../ui/dialogs/dialog';
import { Notice } from '../../ui/display/notice';
import { ProgressBar } from '../../ui/display/progress-bar';
import { useTask } from '../../ui/hooks/use-task';
import { LazyView } from '../../ui/slots/lazy-view';
import { SlotViews } from '../../ui/slots/slot-views';
import { withProps } from '../../ui/slots/with-props';
import { hasPlugin, statusLine, updateAdvice } from './plugin-state';
import './window.css';

export function openWindow(app: App): Dialog {
  return openDialog({ title: 'RoleForge', size: 'large', content: () => <MainWindow app={app} /> });
}

function MainWindow({ app }: { app: App }) {
  const { backend, slots } = app;
  const setUp = useMemo(() => setUpTab(app), [app]);
  // The location is cleared as the window starts to fade out. Keep showing the last tab until it is gone.
  const lastLocation = useMemo(() => ({ tab: '' }), []);
  lastLocation.tab = app.windowLocation.value?.tab ?? lastLocation.tab;

  if (backend.status.value === 'checking') return <ProgressBar label={statusLine(backend)} />;
  const available = slots.tabs.items.value.filter((tab) => hasPlugin(backend) || !tab.needsLibrary);
  const tabs = sortBy(backend.status.value === 'missing' ? [setUp, ...available] : available, 'order');
  const tab = tabs.find(({ id }) => id === lastLocation.tab) ?? tabs[0];
  const select = (id: string) => {
    if (id !== tab?.id) app.windowLocation.value = { tab: id };
  };
  return (
    <div class="rf-window">
      <div class="rf-window-notices rf-stack">
        <ConnectionNotice backend={backend} />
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

function setUpTab(app: App): Tab {
  const load = async () => withProps((await import('./set-up-tab')).SetUpTab, { app });
  return { id: 'set-up', label: t`Set up`, icon: 'fa-plug', order: -1, needsLibrary: false, load };
}

function ConnectionNotice({ backend }: { backend: Backend }) {
  const task = useTask();
  if (backend.status.value === 'unreachable') {
    const retry = <Button busy={task.busy} onClick={() => task.run(backend.checkStatus)}>{t`Try now`}</Button>;
    return (
      <Notice tone="warning" actions={retry}>
        {statusLine(backend)}
      </Notice>
    );
  }
  const advice = updateAdvice(backend.versions.value);
  return advice ? <Notice tone="warning">{advice}</Notice> : null;
}
