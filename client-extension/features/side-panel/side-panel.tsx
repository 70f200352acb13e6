import { sortBy } from 'lodash-es';
import { render } from 'preact';
import type { App } from '../../app';
import { type SidePanel, showSidePanel } from '../../host/page/side-panel';
import { t } from '../../host/translate';
import type { SideTab } from '../../slots';
import { IconButton } from '../../ui/controls/button';
import { Tabs } from '../../ui/controls/tabs';
import { LazyView } from '../../ui/slots/lazy-view';
import '../../ui/theme/theme.css';
import '../../ui/theme/layout.css';
import './side-panel.css';

/** Keeps the side panel open, on the tab that `app.sideLocation` names, while that is set. */
export function followSideLocation({ sideLocation, slots }: App, signal: AbortSignal): void {
  const root = Object.assign(document.createElement('div'), { className: 'rf-root rf-side-tabs' });
  let panel: SidePanel | undefined;
  const select = (tab: string | undefined) => {
    sideLocation.value = tab === undefined ? undefined : { tab };
  };
  const show = (tab: SideTab | undefined) => {
    if (!tab) {
      panel?.close();
      panel = undefined;
      return render(null, root);
    }
    panel ??= showSidePanel(root, () => select(undefined));
    panel.raise(tab);
    render(<SideTabs tabs={sortBy(slots.sideTabs.items.peek(), 'order')} shown={tab} select={select} />, root);
  };
  const stop = sideLocation.subscribe((location) =>
    show(slots.sideTabs.items.peek().find(({ id }) => id === location?.tab)),
  );
  signal.addEventListener('abort', () => {
    stop();
    show(undefined);
  });
}

interface Props {
  readonly tabs: readonly SideTab[];
  readonly shown: SideTab;
  select(tab: string | undefined): void;
}

function SideTabs({ tabs, shown, select }: Props) {
  return (
    <>
      <IconButton class="rf-side-close" icon="fa-xmark" label={t`Close`} onClick={() => select(undefined)} />
      <Tabs label={t`Side panel`} tabs={tabs} selected={shown.id} onSelect={select}>
        <LazyView view={shown} props={{}} />
      </Tabs>
    </>
  );
}
