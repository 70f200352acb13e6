import { xor } from 'lodash-es';
import { useMemo, useState } from 'preact/hooks';
import { entryTitle } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';
import { SwitchField, TextField } from '../../../ui/controls/fields';
import { entriesLabel } from '../../../ui/wording/labels';
import { Fold } from '../form/collapsible';
import { EntryDiff } from '../form/entry-diff';
import { ToggleGroup } from '../form/fields/toggle-group';
import { optionsOf } from '../wording';
import { type BulkProps, StepButtons } from './bulk-dialog';
import { asOperations, updatesOf } from './changes';
import { type Haystack, type Replacement, replacing } from './replacing';

const PREVIEWED = 30;
const HAYSTACK_NAMES: Readonly<Record<Haystack, string>> = { text: t`Text`, title: t`Titles`, keys: t`Keys` };

export function FindAndReplace({ desk, book, entries, close }: BulkProps) {
  const [replacement, setReplacement] = useState<Replacement>({
    find: desk.query.peek().replaceAll('"', '').trim(),
    replaceWith: '',
    within: ['text', 'title', 'keys'],
    matchCase: false,
    wholeWords: false,
  });
  const bind = <Name extends keyof Replacement>(name: Name) => ({
    value: replacement[name],
    onChange: (value: Replacement[Name]) => setReplacement((held) => ({ ...held, [name]: value })),
  });
  const updates = useMemo(() => updatesOf(entries, replacing(replacement)), [entries, replacement]);
  const count = entriesLabel(updates.length);

  return (
    <div class="rf-stack">
      <div class="rf-settings">
        <TextField autofocus label={t`Find`} {...bind('find')} />
        <TextField label={t`Replace with`} {...bind('replaceWith')} />
        <SwitchField label={t`Match case`} {...bind('matchCase')} />
        <SwitchField label={t`Whole words`} {...bind('wholeWords')} />
        <ToggleGroup
          label={t`Look in`}
          options={optionsOf(HAYSTACK_NAMES)}
          pressed={replacement.within}
          onPress={(haystack) => bind('within').onChange(xor(replacement.within, [haystack]))}
        />
      </div>
      <StepButtons
        {...{ desk, close }}
        action={t`Replace in ${count}`}
        done={t`Replaced text in ${count}`}
        operations={asOperations(book.uuid, updates)}
      />
      <div>
        {updates.slice(0, PREVIEWED).map(({ entry, changes }, index) => (
          <Fold key={entry.uid} title={entryTitle(entry)} startsOpen={index === 0}>
            <EntryDiff before={entry} after={{ ...entry, ...changes }} />
          </Fold>
        ))}
        {updates.length > PREVIEWED && (
          <p class="rf-hint">{t`And ${entriesLabel(updates.length - PREVIEWED)} more.`}</p>
        )}
      </div>
    </div>
  );
}
