import { useEffect, useRef, useState } from 'preact/hooks';
import { prefersReducedMotion } from '../../../host/page/motion';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import type { FragmentProps, RecentDiscovery } from '../fragment-store';
import { CERTAINTY_TONES, certaintyName, passagesLabel } from '../labels';
import { PassageView } from '../reader/passage-view';
import { openReader } from '../reader/reader';
import { REVEAL_MS } from './reveal-animation';
import './discovery.css';

const PASSAGES_SHOWN = 5;

/** Shows the passages that the latest turn on a fragment revealed, until the user dismisses them. */
export function LatestDiscovery({ store, fragment }: FragmentProps) {
  const discovery = store.discoveries.value.get(fragment.id);
  return (
    <div class={`rf-discovery-region rf-tone-${CERTAINTY_TONES[fragment.certainty]}`} aria-live="polite">
      {discovery && <DiscoveryView key={discovery.at} store={store} fragment={fragment} discovery={discovery} />}
    </div>
  );
}

function DiscoveryView({ store, fragment, discovery }: FragmentProps & { discovery: RecentDiscovery }) {
  // Only a fresh discovery is animated and scrolled to, so that returning to the tab does not replay it.
  const [isFresh] = useState(() => Date.now() - discovery.at < REVEAL_MS);
  const animated = isFresh && !prefersReducedMotion();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isFresh) box.current?.scrollIntoView({ block: 'nearest', behavior: animated ? 'smooth' : 'auto' });
  }, []);
  const shown = discovery.revealed.slice(0, PASSAGES_SHOWN);
  const more = discovery.revealed.length - shown.length;
  const heading = () => {
    if (discovery.percent === 100) return t`The last seal breaks`;
    return discovery.certaintyRose ? t`Discovery: now ${certaintyName(discovery.certainty)}` : t`Discovery`;
  };
  return (
    <div ref={box} class={animated ? 'rf-discovery rf-discovery-fresh' : 'rf-discovery'}>
      <div class="rf-row">
        <strong class="rf-grow">{heading()}</strong>
        <IconButton
          icon="fa-xmark"
          label={t`Put the discovery away`}
          onClick={() => store.dismissDiscovery(fragment.id)}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A region that scrolls must be within the keyboard's reach. */}
      <div class="rf-discovery-text" tabIndex={0}>
        {shown.map(({ index, text }, place) => (
          <PassageView
            key={index}
            text={text}
            reveal={animated ? { from: place / shown.length, to: (place + 1) / shown.length } : undefined}
          />
        ))}
      </div>
      {more > 0 && (
        <Button onClick={() => openReader(store, fragment.id, discovery.revealed[PASSAGES_SHOWN]?.index)}>
          {t`Read ${passagesLabel(more)} more`}
        </Button>
      )}
    </div>
  );
}
