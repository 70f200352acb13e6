import { pick, sortBy } from 'lodash-es';
import { useState } from 'preact/hooks';
import { type Entry, newEntry } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';
import { IconButton } from '../../../ui/controls/button';
import { SelectField } from '../../../ui/controls/fields';
import { entriesLabel } from '../../../ui/wording/labels';
import { SettingControl } from '../form/setting-control';
import { ALL_SETTINGS, fieldsOf, SETTINGS, type Setting, valuesOf, withImplied } from '../form/settings';
import type { Changes } from '../saving/draft';
import { optionsOf } from '../wording';
import { BulkActions, type BulkProps } from './bulk-dialog';
import { asOperations, KEY_CHANGES, type KeyChange, updatesOf } from './changes';
import './edit-many.css';

const KEY_CHANGE_NAMES: Readonly<Record<KeyChange, string>> = {
  add: t`Add to each entry's own`,
  remove: t`Remove from each entry`,
  replace: t`Replace each entry's own`,
};
const KEY_LISTS = ['key', 'optional_filter'] as const;
const isKeyList = (setting: Setting) => setting === 'key' || setting === 'optional_filter';

/** Sets any of the fields on every selected entry. */
export function EditMany({ editor, book, entries, close }: BulkProps) {
  const [chosen, setChosen] = useState<readonly Setting[]>([]);
  const [typed, setTyped] = useState<Changes>({});
  const [keyChanges, setKeyChanges] = useState<Record<(typeof KEY_LISTS)[number], KeyChange>>({
    key: 'add',
    optional_filter: 'add',
  });
  // A removed control can still report its half-typed value, so only the chosen fields count.
  const values: Changes = pick(typed, chosen.flatMap(fieldsOf));
  const sample = { ...(entries[0] ?? newEntry(0)), key: [], optional_filter: [], ...values };
  const set = (changes: Changes) => setTyped((previous) => ({ ...previous, ...changes }));

  const choose = (setting: Setting | undefined) => {
    if (!setting) return;
    setChosen([...chosen, setting]);
    set(valuesOf(sample, setting));
  };
  const drop = (setting: Setting) => setChosen(chosen.filter((other) => other !== setting));
  const change = (entry: Entry) => {
    const lists = KEY_LISTS.filter((list) => list in values);
    const keys = lists.map((list) => [list, KEY_CHANGES[keyChanges[list]](entry[list], sample[list])]);
    return withImplied(entry, { ...values, ...Object.fromEntries(keys) });
  };

  const updates = updatesOf(entries, change);
  const count = entriesLabel(updates.length);
  const others = ALL_SETTINGS.filter((setting) => !chosen.includes(setting));
  const options = sortBy(
    others.map((value) => ({ value, label: SETTINGS[value].label })),
    'label',
  );
  return (
    <div class="rf-stack">
      {chosen.map((setting) => (
        <div key={setting} class="rf-card rf-chosen-setting">
          <div class="rf-settings rf-grow">
            <SettingControl setting={setting} entry={sample} rules={book.settings.rules} onChange={set} />
            {isKeyList(setting) && (
              <SelectField
                hideLabel
                label={t`What to do with these keys`}
                options={optionsOf(KEY_CHANGE_NAMES)}
                value={keyChanges[setting]}
                onChange={(how) => setKeyChanges({ ...keyChanges, [setting]: how })}
              />
            )}
          </div>
          <IconButton
            icon="fa-xmark"
            label={t`Leave “${SETTINGS[setting].label}” as it is`}
            onClick={() => drop(setting)}
          />
        </div>
      ))}
      <SelectField<Setting | undefined>
        label={t`Field to change`}
        hint={t`Choose as many as you like. The other fields stay as each entry has them.`}
        options={[{ value: undefined, label: t`Choose a field` }, ...options]}
        value={undefined}
        onChange={choose}
      />
      <BulkActions
        {...{ editor, close }}
        action={t`Change ${count}`}
        doneLabel={t`Changed ${count}`}
        operations={asOperations(book.uuid, updates)}
      />
    </div>
  );
}
