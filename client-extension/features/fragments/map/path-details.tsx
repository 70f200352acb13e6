import type { PathStep } from '../../../../shared/fragments/map/find-path';
import type { MapNode } from '../../../../shared/fragments/map/graph';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import type { FragmentStore } from '../fragment-store';
import { passagesLabel } from '../labels';
import { askLorekeeper } from './ask-lorekeeper';
import { connectionLabel } from './connections';
import { Evidence } from './evidence';

interface PathProps {
  readonly store: FragmentStore;
  readonly ends: readonly [MapNode, MapNode];
  readonly steps: readonly PathStep[];
  onSelect(id: string): void;
}

function summaryOf(steps: readonly PathStep[]): string {
  const [first] = steps;
  if (!first) return t`Nothing on the map connects them yet.`;
  if (steps.length === 1) {
    return first.chunkIds.length > 0 ? t`They share ${passagesLabel(first.chunkIds.length)}.` : t`They are linked.`;
  }
  const between = steps.slice(1).map(({ from }) => from.label);
  return t`They connect through ${between.join(' → ')}.`;
}

/** How two nodes connect, step by step, with the passages that show it. */
export function PathDetails({ store, ends: [from, to], steps, onSelect }: PathProps) {
  const ask = () => askLorekeeper(store, t`How are ${from.label} and ${to.label} connected?`);
  return (
    <div class="rf-map-details">
      <p role="status">{summaryOf(steps)}</p>
      {steps.map((step) => (
        <div key={`${step.from.id} ${step.to.id}`} class="rf-map-details">
          {steps.length > 1 && <h4>{t`${step.from.label} and ${step.to.label}`}</h4>}
          {step.links.map((link) => {
            const [source, other] = link.source === step.from.id ? [step.from, step.to] : [step.to, step.from];
            return (
              <p key={`${link.source} ${link.label}`}>
                {source.label} <span class="rf-hint">{connectionLabel({ link, other })}</span> {other.label}{' '}
                {link.kind === 'relation' && <span class="rf-hint">{t`(as your model read it)`}</span>}
              </p>
            );
          })}
          {step.chunkIds.length > 0 && (
            <Evidence
              store={store}
              names={[step.from, step.to]}
              chunkIds={step.chunkIds}
              first={steps.length > 1 ? 1 : 3}
            />
          )}
        </div>
      ))}
      <div class="rf-row">
        <Button icon="fa-hat-wizard" onClick={ask}>{t`Ask the Lorekeeper`}</Button>
        <Button onClick={() => onSelect(to.id)}>{t`Go to ${to.label}`}</Button>
      </div>
    </div>
  );
}
