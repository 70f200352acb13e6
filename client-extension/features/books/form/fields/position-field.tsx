import { DEFAULT_DEPTH } from '../../../../../shared/lore/native-entry';
import { formatPosition, type Position, parsePosition } from '../../../../../shared/lore/position';
import { t } from '../../../../host/translate';
import { type Labelled, SelectField } from '../../../../ui/controls/fields';
import { NumberField } from '../../../../ui/controls/number-field';
import { PLACE_NAMES, positionName, ROLE_NAMES } from '../../../../ui/wording/position-names';
import { optionsOf } from '../../wording';

const MAX_DEPTH = 999_999;

export function PositionField({
  value,
  onChange,
  ...labels
}: Labelled & { value: string; onChange(to: string): void }) {
  const position = parsePosition(value);
  const setPosition = (next: Position) => onChange(formatPosition(next));
  return (
    <>
      <SelectField<Position['place'] | undefined>
        {...labels}
        options={[...(position ? [] : [{ value: undefined, label: positionName(value) }]), ...optionsOf(PLACE_NAMES)]}
        value={position?.place}
        onChange={(place) =>
          place && setPosition(place === 'depth' ? { place, depth: DEFAULT_DEPTH, role: 'system' } : { place })
        }
      />
      {position?.place === 'depth' && (
        <>
          <NumberField
            label={t`Depth`}
            hint={t`How many messages come after it. 0 is the very end.`}
            min={0}
            max={MAX_DEPTH}
            value={position.depth}
            onChange={(depth) => setPosition({ ...position, depth })}
          />
          <SelectField
            label={t`Role`}
            hint={t`Whose message it appears to be.`}
            options={optionsOf(ROLE_NAMES)}
            value={position.role}
            onChange={(role) => setPosition({ ...position, role })}
          />
        </>
      )}
    </>
  );
}
