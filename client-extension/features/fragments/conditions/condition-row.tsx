import { type Condition, linkKey, type PacedFragment } from '../../../../shared/fragments/conditions/conditions';
import { t } from '../../../host/translate';
import { IconButton } from '../../../ui/controls/button';
import { SelectField } from '../../../ui/controls/fields';
import { NumberField } from '../../../ui/controls/number-field';
import type { EntryChoice } from '../manage/entry-search';

interface Props {
  readonly condition: Condition;
  readonly fragments: readonly PacedFragment[];
  /** `undefined` until they have loaded. */
  readonly entries: readonly EntryChoice[] | undefined;
  readonly isDeleted: boolean;
  onChange(condition: Condition): void;
  onRemove(): void;
}

export function ConditionRow({ onRemove, ...props }: Props) {
  return (
    <li class="rf-condition">
      <div class="rf-condition-fields">
        <ConditionFields {...props} />
      </div>
      <IconButton icon="fa-xmark" label={t`Remove this condition`} onClick={onRemove} />
    </li>
  );
}

function ConditionFields({ condition, fragments, entries, isDeleted, onChange }: Omit<Props, 'onRemove'>) {
  if (isDeleted) {
    const what = condition.kind === 'fired' ? t`The entry was deleted.` : t`The fragment was deleted.`;
    return <p>{`${what} ${t`This condition counts as met until that is restored from the trash.`}`}</p>;
  }
  if (condition.kind === 'fired') {
    const entry = entries?.find((one) => linkKey(one) === linkKey(condition));
    if (entry) return <p>{t`The entry “${entry.title}” has fired`}</p>;
    return (
      <p>
        {entries &&
          t`An entry that is not in this universe's books, and so cannot fire. Assign its book again, or remove this.`}
      </p>
    );
  }
  return (
    <>
      <SelectField
        label={t`Waits for`}
        options={fragments.map(({ id, title }) => ({ value: id, label: title }))}
        value={condition.fragmentId}
        onChange={(fragmentId) => onChange({ ...condition, fragmentId })}
      />
      <NumberField
        label={t`Deciphered to (%)`}
        min={1}
        max={100}
        value={condition.percent}
        onChange={(percent) => onChange({ ...condition, percent })}
      />
    </>
  );
}
