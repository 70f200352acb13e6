import { useRef } from 'preact/hooks';
import type { EntryFields } from '../../../../../shared/lore/entry';
import type { Labelled } from '../../../../ui/controls/fields';
import { NumberField } from '../../../../ui/controls/number-field';
import type { Changes } from '../../saving/draft';

interface Props extends Labelled {
  readonly entry: EntryFields;
  onChange(changes: Changes): void;
}

/** On the way to a refused 150, the 15 turns `useProbability` on. So a refusal puts that back too. */
export function ProbabilityField({ entry, onChange, ...labels }: Props) {
  const wasUsed = useRef(entry.useProbability);
  const onBegin = () => {
    wasUsed.current = entry.useProbability;
  };
  const change = (probability: number, isRestored: boolean) =>
    onChange(isRestored ? { probability, useProbability: wasUsed.current } : { probability });
  return (
    <NumberField {...labels} decimal min={0} max={100} value={entry.probability} onChange={change} onBegin={onBegin} />
  );
}
