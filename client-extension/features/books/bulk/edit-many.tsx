import { difference, pick, pickBy, sortBy, without } from 'lodash-es';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Entry, newEntry } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';
import { IconButton } from '../../../ui/controls/button';
import { SelectField } from '../../../ui/controls/fields';
import { DraftNotice } from '../../../ui/drafts/draft-notice';
import { useFormDraft } from '../../../ui/drafts/use-form-draft';
import { entriesLabel } from '../../../ui/wording/labels';
import { offeredSettings } from '../form/offered-settings';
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
const KEY_LISTS = ['key', 'optional_filter', 'tags'] as const;
const isKeyList = (setting: Setting) => setting === 'key' || setting === 'optional_filter' || setting === 'tags';

interface BulkEdit {
  readonly chosen: readonly Setting[];
  readonly typed: Changes;
  readonly keyChanges: Readonly<Record<(typeof KEY_LISTS)[number], KeyChange>>;
}

/** A broken pattern is marked invalid too, but it is still a key that can be stored. */
const REFUSED_FIELD = 'input:invalid, textarea[aria-invalid="true"]';

const BLANK: BulkEdit = { chosen: [], typed: {}, keyChanges: { key: 'add', optional_filter: 'add', tags: 'add' } };

/** Sets any of the fields on every selected entry. */
export function EditMany({ editor, book, uids, entries, close }: BulkProps) {
  const draftName = `bulk-edit:${book.uuid}`;
  const draft = useFormDraft(draftName, BLANK);
  const { typed } = draft.values;
  // A draft that an earlier release kept has no choice for tags.
  const keyChanges = { ...BLANK.keyChanges, ...draft.values.keyChanges };
  const chosen = offeredSettings(draft.values.chosen, book);
  const [withOpenKey, setWithOpenKey] = useState<Changes>({});
  const [hasRefusedField, setHasRefusedField] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const checkFields = () => setHasRefusedField(Boolean(root.current?.querySelector(REFUSED_FIELD)));
  useLayoutEffect(checkFields);

  // A control reports its half-typed key as it is removed, so only the chosen fields count.
  const finished: Changes = pick(typed, chosen.flatMap(fieldsOf));
  const values: Changes = pick({ ...typed, ...pickBy(withOpenKey) }, chosen.flatMap(fieldsOf));
  const sample = { ...(entries[0] ?? newEntry(0)), key: [], optional_filter: [], tags: [], ...finished };
  const set = (changes: Changes) =>
    draft.update((latest) => (latest.chosen.length === 0 ? {} : { typed: { ...latest.typed, ...changes } }));

  const choose = (setting: Setting | undefined) => {
    if (setting) draft.set({ chosen: [...chosen, setting], typed: { ...finished, ...valuesOf(sample, setting) } });
  };
  const drop = (setting: Setting) =>
    draft.set({
      chosen: without(chosen, setting),
      typed: pick(finished, difference(Object.keys(finished), fieldsOf(setting))),
    });
  const finish = () => {
    draft.discard();
    close();
  };
  const change = (entry: Entry) => {
    const lists = KEY_LISTS.filter((list) => list in values);
    const keys = lists.map((list) => [list, KEY_CHANGES[keyChanges[list]](entry[list], values[list] ?? [])]);
    return withImplied(entry, { ...values, ...Object.fromEntries(keys) });
  };

  const updates = updatesOf(entries, change);
  const count = entriesLabel(updates.length);
  const others = offeredSettings(ALL_SETTINGS, book).filter((setting) => !chosen.includes(setting));
  const options = sortBy(
    others.map((value) => ({ value, label: SETTINGS[value].label })),
    'label',
  );
  return (
    <div ref={root} class="rf-stack" onInput={checkFields}>
      <DraftNotice draft={draft} />
      {chosen.map((setting) => (
        <div key={setting} class="rf-card rf-chosen-setting">
          <div class="rf-settings rf-grow">
            <SettingControl
              {...{ setting, book, draftName }}
              entry={sample}
              siblings={book.entries}
              onChange={set}
              onTypingKey={(keys) => setWithOpenKey((previous) => ({ ...previous, [setting]: keys }))}
            />
            {isKeyList(setting) && (
              <SelectField
                hideLabel
                label={setting === 'tags' ? t`What to do with these tags` : t`What to do with these keys`}
                options={optionsOf(KEY_CHANGE_NAMES)}
                value={keyChanges[setting]}
                onChange={(how) => draft.set({ keyChanges: { ...keyChanges, [setting]: how } })}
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
        editor={editor}
        close={finish}
        input={[uids, values, keyChanges]}
        action={t`Change ${count}`}
        doneLabel={t`Changed ${count}`}
        operations={hasRefusedField ? [] : asOperations(book.uuid, updates)}
      />
    </div>
  );
}
