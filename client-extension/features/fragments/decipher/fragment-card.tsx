import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { translatedList } from '../../../../shared/errors/message';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { Badge } from '../../../ui/display/badge';
import { Icon } from '../../../ui/display/icon';
import { lockWords } from '../conditions/lock-words';
import type { FragmentProps } from '../fragment-store';
import { CERTAINTY_TONES, KIND_ICONS, kindName, nextTurnLine } from '../labels';
import { fragmentToScrollTo } from '../panel/panel-state';
import { openReader } from '../reader/reader';
import { DecipherButton } from './decipher-button';
import { LatestDiscovery } from './discovery';
import { CertaintyBadge, FragmentProgress } from './fragment-progress';
import './fragment-card.css';

/** A fragment's title, progress and buttons. `children` are extra controls at the end of the button row. */
export function FragmentCard({ store, fragment, children }: FragmentProps & { children?: ComponentChildren }) {
  const { id, title, kind, certainty, revealedChunks, turnsLeft, lock, isUnlocked, knownTo } = fragment;
  const earnedTurns = store.earnedTurns.value;
  const card = useRef<HTMLElement>(null);
  const wanted = fragmentToScrollTo.value === id;

  useEffect(() => {
    if (!wanted) return;
    card.current?.scrollIntoView({ block: 'nearest' });
    fragmentToScrollTo.value = undefined;
  }, [wanted]);

  return (
    <article ref={card} class={`rf-card rf-fragment rf-tone-${CERTAINTY_TONES[certainty]}`} aria-label={title}>
      <div class="rf-fragment-head">
        <span class="rf-fragment-icon" role="img" aria-label={kindName(kind)} title={kindName(kind)}>
          <Icon name={KIND_ICONS[kind]} />
        </span>
        <h3 class="rf-grow">
          <button type="button" class="rf-fragment-title" onClick={() => openReader(store, id)}>
            {title}
          </button>
        </h3>
        {isUnlocked && revealedChunks === 0 && <Badge tone="success">{t`new`}</Badge>}
        {!lock && <CertaintyBadge certainty={certainty} />}
      </div>
      {lock ? <p dir="auto">{lockWords(lock)}</p> : <FragmentProgress fragment={fragment} />}
      {knownTo.length > 0 && <p class="rf-hint">{t`Known only to ${translatedList(knownTo)}.`}</p>}
      <div class="rf-row">
        <DecipherButton store={store} fragment={fragment} />
        {revealedChunks > 0 && <Button icon="fa-book-open" onClick={() => openReader(store, id)}>{t`Read`}</Button>}
        <span class="rf-grow" />
        {children}
      </div>
      {earnedTurns.repliesPerTurn !== null && earnedTurns.turns === 0 && turnsLeft > 0 && !lock && (
        <p class="rf-hint">{nextTurnLine(earnedTurns)}</p>
      )}
      <LatestDiscovery store={store} fragment={fragment} />
    </article>
  );
}
