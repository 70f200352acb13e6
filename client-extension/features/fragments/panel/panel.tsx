import { render } from 'preact';
import { useState } from 'preact/hooks';
import { type SidePanel, showSidePanel } from '../../../host/page/side-panel';
import { t } from '../../../host/translate';
import { IconButton } from '../../../ui/controls/button';
import { Tabs } from '../../../ui/controls/tabs';
import { ErrorBoundary } from '../../../ui/display/error-boundary';
import { LazyView } from '../../../ui/slots/lazy-view';
import type { FragmentStore } from '../fragment-store';
import type { FragmentStores } from '../fragment-stores';
import { ChatTab } from '../lorekeeper/chat-tab';
import { TurnsButton } from '../turns/turns-dialog';
import { addFiles } from '../upload/uploads';
import { EmptyPanel } from './empty-panel';
import { FragmentsTab } from './fragments-tab';
import { type PanelTab, panelTab } from './panel-state';
import { ScopeBar } from './scope-bar';
import '../../../ui/theme/theme.css';
import '../../../ui/theme/layout.css';
import './panel.css';

const mapTab = { load: async () => (await import('../map/map-tab')).MapTab };

let open: SidePanel | undefined;

export function openPanel(stores: FragmentStores, tab?: PanelTab): void {
  if (tab) panelTab.value = tab;
  if (!open) {
    const root = Object.assign(document.createElement('div'), { className: 'rf-root rf-fragments-panel' });
    const close = () => {
      stores.lifetime.removeEventListener('abort', close);
      open?.close();
      open = undefined;
      render(null, root);
    };
    stores.lifetime.addEventListener('abort', close);
    open = showSidePanel(root, { label: t`Fragments`, onDismiss: close });
    render(<Panel stores={stores} close={close} />, root);
  }
  open.raise();
}

function Panel({ stores, close }: { stores: FragmentStores; close(): void }) {
  const { campaign, worlds } = stores.app.library;
  const store = stores.shown.value;
  const world = worlds.value.find(({ id }) => id === store?.scope.worldId);
  return (
    <>
      <div class="rf-fragments-panel-header">
        <div class="rf-grow">
          <h2 class="rf-truncate">{campaign.value?.name ?? world?.name ?? t`Fragments`}</h2>
          {campaign.value && world?.name !== campaign.value.name && <p class="rf-hint rf-truncate">{world?.name}</p>}
        </div>
        {store && <TurnsButton store={store} />}
        <IconButton icon="fa-xmark" label={t`Close`} onClick={close} />
      </div>
      {store && !campaign.value && <ScopeBar stores={stores} worldId={store.scope.worldId} />}
      {store ? <PanelTabs key={store} store={store} /> : <EmptyPanel app={stores.app} />}
    </>
  );
}

/** The panel's three tabs, which together are a drop zone for files. */
function PanelTabs({ store }: { store: FragmentStore }) {
  const [hovered, setHovered] = useState(false);
  const tab = panelTab.value;
  const tabs = [
    { id: 'chat', label: t`Chat`, icon: 'fa-comments' },
    { id: 'map', label: t`Neural Map`, icon: 'fa-circle-nodes' },
    { id: 'fragments', label: t`Fragments`, icon: 'fa-scroll' },
  ] as const;
  const track = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    setHovered(event.type === 'dragover');
    if (event.type !== 'drop') return;
    panelTab.value = 'fragments';
    addFiles(store, [...event.dataTransfer.files]);
  };
  const select = (id: PanelTab) => {
    panelTab.value = id;
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: "Add files" does the same for the keyboard.
    <div class="rf-fragments-panel-body" onDragOver={track} onDragLeave={track} onDrop={track}>
      <Tabs label={t`Fragments`} tabs={tabs} selected={tab} onSelect={select}>
        <ErrorBoundary>
          {tab === 'chat' && <ChatTab key={store.resealCount.value} store={store} />}
          {tab === 'map' && <LazyView key={store.resealCount.value} view={mapTab} props={{ store }} />}
          {tab === 'fragments' && <FragmentsTab store={store} />}
        </ErrorBoundary>
      </Tabs>
      {hovered && <div class="rf-fragments-panel-drop">{t`Drop to seal`}</div>}
    </div>
  );
}
