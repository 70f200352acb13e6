import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { t } from '../../host/translate';
import { Button } from '../../ui/controls/button';
import { Icon } from '../../ui/display/icon';
import { DecipherButton, type FragmentProps } from './decipher-button';
import { LatestDiscovery } from './discovery';
import { CertaintyBadge, FragmentProgress } from './fragment-progress';
import { wantedFragment } from './panel-place';
import { openReader } from './reader';
import { CERTAINTY_TONES, KIND_ICONS, kindName, nextTurnLine } from './wording';
import './fragment-card.css';

/** `children` are further controls, at the end of its row of buttons. */
export function FragmentCard({ archive, fragment, children }: FragmentProps & { children?: ComponentChildren }) {
  const { id, title, kind, certainty, revealedChunks, turnsLeft } = fragment;
  const economy = archive.economy.value;
  const card = useRef<HTMLElement>(null);
  const wanted = wantedFragment.value === id;

  useEffect(() => {
    if (!wanted) return;
    card.current?.scrollIntoView({ block: 'nearest' });
    wantedFragment.value = undefined;
  }, [wanted]);

  return (
    <article ref={card} class={`rf-card rf-fragment rf-tone-${CERTAINTY_TONES[certainty]}`} aria-label={title}>
      <div class="rf-fragment-head">
        <span class="rf-fragment-seal" role="img" aria-label={kindName(kind)} title={kindName(kind)}>
          <Icon name={KIND_ICONS[kind]} />
        </span>
        <h3 class="rf-grow">
          <button type="button" class="rf-fragment-title" onClick={() => openReader(archive, id)}>
            {title}
          </button>
        </h3>
        <CertaintyBadge certainty={certainty} />
      </div>
      <FragmentProgress fragment={fragment} />
      <div class="rf-row">
        <DecipherButton archive={archive} fragment={fragment} />
        {revealedChunks > 0 && <Button icon="fa-book-open" onClick={() => openReader(archive, id)}>{t`Read`}</Button>}
        <span class="rf-grow" />
        {children}
      </div>
      {economy.repliesPerTurn !== null && economy.turns === 0 && turnsLeft > 0 && (
        <p class="rf-hint">{nextTurnLine(economy)}</p>
      )}
      <LatestDiscovery archive={archive} fragment={fragment} />
    </article>
  );
}
