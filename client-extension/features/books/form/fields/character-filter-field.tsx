import { sortBy, xor } from 'lodash-es';
import { translatedList } from '../../../../../shared/errors/message';
import type { CharacterFilter } from '../../../../../shared/lore/entry';
import { characterFilterChoices, chatCharacters } from '../../../../host/chat/characters';
import { t } from '../../../../host/translate';
import { Button } from '../../../../ui/controls/button';
import { type Labelled, SelectField } from '../../../../ui/controls/fields';
import { Chip } from './chip';
import { FieldGroup } from './toggle-group';

const MODES = [
  { value: false, label: t`Only these` },
  { value: true, label: t`Exclude these` },
];
const ADD_LABELS = { names: t`Add a character`, tags: t`Add a tag` };
const LISTS = ['names', 'tags'] as const;

/** The label for a stored character name or tag id. One that SillyTavern does not know is shown as stored. */
function displayName(
  choices: ReturnType<typeof characterFilterChoices>,
  list: (typeof LISTS)[number],
  id: string,
): string {
  const name = choices[list].get(id) ?? id;
  return list === 'tags' ? t`Tag: ${name}` : name;
}

export function describeCharacterFilter(filter: CharacterFilter): string {
  const choices = characterFilterChoices();
  const names = translatedList(LISTS.flatMap((list) => filter[list].map((id) => displayName(choices, list, id))));
  return filter.isExclude ? t`Everyone but: ${names}` : names;
}

interface Props extends Labelled {
  readonly value: CharacterFilter;
  onChange(filter: CharacterFilter): void;
}

export function CharacterFilterField({ value: filter, onChange, ...labels }: Props) {
  const choices = characterFilterChoices();
  const members = chatCharacters();
  const inGroup = members.size > 1 ? [...members].filter(([file]) => !filter.names.includes(file)) : [];
  return (
    <FieldGroup {...labels}>
      <div class="rf-chips">
        <SelectField
          hideLabel
          label={t`Include or exclude`}
          options={MODES}
          value={filter.isExclude}
          onChange={(isExclude) => onChange({ ...filter, isExclude })}
        />
        {LISTS.map((list) => {
          const toggle = (id: string) => onChange({ ...filter, [list]: xor(filter[list], [id]) });
          const others = [...choices[list]].filter(([id]) => !filter[list].includes(id));
          const options = sortBy(others, 1).map(([value, label]) => ({ value, label }));
          return [
            ...filter[list].map((id) => (
              <Chip key={id} text={displayName(choices, list, id)} onRemove={() => toggle(id)} />
            )),
            <SelectField
              key={ADD_LABELS[list]}
              hideLabel
              label={ADD_LABELS[list]}
              options={[{ value: '', label: ADD_LABELS[list] }, ...options]}
              value=""
              onChange={(id) => id && toggle(id)}
            />,
          ];
        })}
      </div>
      {inGroup.length > 0 && (
        <div class="rf-chips">
          <span class="rf-hint">{t`In this group:`}</span>
          {inGroup.map(([file, name]) => (
            <Button
              key={file}
              icon="fa-plus"
              aria-label={t`Add ${name}`}
              onClick={() => onChange({ ...filter, names: [...filter.names, file] })}
            >
              {name}
            </Button>
          ))}
        </div>
      )}
    </FieldGroup>
  );
}
