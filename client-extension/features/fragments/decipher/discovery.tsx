import { useState } from 'preact/hooks';
import { prefersReducedMotion } from '../../../host/page/motion';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import type { RecentDiscovery } from '../fragment-store';
import { CERTAINTY_TONES, certaintyName, passagesLabel } from '../labels';
import { openReader } from '../reader/reader';
import type { FragmentProps } from './decipher-button';
import { REVEAL_MS, RevealAnimation } from './reveal-animation';
import './discovery.css';

const CHUNKS_SHOWN = 5;

/** What the latest turn on a fragment opened, until it is put away. */
export function LatestDiscovery({ store, fragment }: FragmentProps) {
  const find = store.discoveries.value.get(fragment.id);
  return (
    <div class={`rf-fragment-find rf-tone-${CERTAINTY_TONES[fragment.certainty]}`} aria-live="polite">
      {find && <DiscoveryView key={find.at} store={store} fragment={fragment} find={find} />}
    </div>
  );
}

function DiscoveryView({ store, fragment, find }: FragmentProps & { find: RecentDiscovery }) {
  // Coming back to the tab does not play it again.
  const [animated] = useState(() => Date.now() - find.at < REVEAL_MS && !prefersReducedMotion());
  const shown = find.revealed.slice(0, CHUNKS_SHOWN);
  const more = find.revealed.length - shown.length;
  const heading = () => {
    if (find.percent === 100) return t`The last seal breaks`;
    return find.certaintyRose ? t`Discovery: now ${certaintyName(find.certainty)}` : t`Discovery`;
  };
  return (
    <div class={animated ? 'rf-discovery rf-discovery-fresh' : 'rf-discovery'}>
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
          <p key={index} class="rf-passage-text" dir="auto">
            {animated ? (
              <RevealAnimation text={text} from={place / shown.length} to={(place + 1) / shown.length} />
            ) : (
              text
            )}
          </p>
        ))}
      </div>
      {more > 0 && (
        <Button onClick={() => openReader(store, fragment.id, find.revealed[CHUNKS_SHOWN]?.index)}>
          {t`Read ${passagesLabel(more)} more`}
        </Button>
      )}
    </div>
  );
}
