import { render } from 'preact';
import { useState } from 'preact/hooks';
import { type SidePanel, showSidePanel } from '../../host/page/side-panel';
import { t } from '../../host/translate';
import { IconButton } from '../../ui/controls/button';
import { Tabs } from '../../ui/controls/tabs';
import { ErrorBoundary, LazyView } from '../../ui/slots/lazy-view';
import type { Archive } from './archive';
import type { Archives } from './archives';
import { ChatTab } from './chat/chat-tab';
import { FragmentsTab } from './fragments-tab';
import { NoArchive } from './no-archive';
import { type PanelTab, panelTab } from './panel-place';
import { ScopeBar } from './scope-bar';
import { TurnPurse } from './turn-purse';
import { addFiles } from './upload/uploads';
import '../../ui/theme/theme.css';
import '../../ui/theme/layout.css';
import './panel.css';

const mapTab = { load: async () => (await import('./map/map-tab')).MapTab };

let open: SidePanel | undefined;

export function openPanel(archives: Archives, tab?: PanelTab): void {
  if (tab) panelTab.value = tab;
  if (!open) {
    const root = Object.assign(document.createElement('div'), { className: 'rf-root rf-archive' });
    const close = () => {
      archives.lifetime.removeEventListener('abort', close);
      open?.close();
      open = undefined;
      render(null, root);
    };
    archives.lifetime.addEventListener('abort', close);
    open = showSidePanel(root, { label: t`Fragments`, onDismiss: close });
    render(<Panel archives={archives} close={close} />, root);
  }
  open.raise();
}

function Panel({ archives, close }: { archives: Archives; close(): void }) {
  const { campaign, worlds } = archives.app.library;
  const archive = archives.shown.value;
  const world = worlds.value.find(({ id }) => id === archive?.scope.worldId);
  return (
    <>
      <div class="rf-archive-header">
        <div class="rf-grow">
          <h2 class="rf-truncate">{campaign.value?.name ?? world?.name ?? t`Fragments`}</h2>
          {campaign.value && world?.name !== campaign.value.name && <p class="rf-hint rf-truncate">{world?.name}</p>}
        </div>
        {archive && <TurnPurse archive={archive} />}
        <IconButton icon="fa-xmark" label={t`Close`} onClick={close} />
      </div>
      {archive && !campaign.value && <ScopeBar archives={archives} worldId={archive.scope.worldId} />}
      {archive ? <ArchiveTabs key={archive} archive={archive} /> : <NoArchive app={archives.app} />}
    </>
  );
}

/** A file may be dropped anywhere on it. */
function ArchiveTabs({ archive }: { archive: Archive }) {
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
    addFiles(archive, [...event.dataTransfer.files]);
  };
  const select = (id: PanelTab) => {
    panelTab.value = id;
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: "Add files" does the same for the keyboard.
    <div class="rf-archive-body" onDragOver={track} onDragLeave={track} onDrop={track}>
      <Tabs label={t`Fragments`} tabs={tabs} selected={tab} onSelect={select}>
        <ErrorBoundary>
          {tab === 'chat' && <ChatTab key={archive.sealings.value} archive={archive} />}
          {tab === 'map' && <LazyView key={archive.sealings.value} view={mapTab} props={{ archive }} />}
          {tab === 'fragments' && <FragmentsTab archive={archive} />}
        </ErrorBoundary>
      </Tabs>
      {hovered && <div class="rf-archive-drop">{t`Drop to seal`}</div>}
    </div>
  );
}
