import { t } from '../../../host/translate';
import { NumberField } from '../../../ui/controls/fields';

export function TurnSizeField(props: { value: number | null; onChange(value: number | null): void }) {
  return <NumberField label={t`Passages that a turn opens`} min={1} max={1000} {...props} />;
}
