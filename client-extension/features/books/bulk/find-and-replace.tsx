import { xor } from 'lodash-es';
import { useMemo } from 'preact/hooks';
import { entryTitle } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';
import { SwitchField, TextField } from '../../../ui/controls/fields';
import { Collapsible } from '../../../ui/display/collapsible';
import { DraftNotice } from '../../../ui/drafts/draft-notice';
import { useFormDraft } from '../../../ui/drafts/use-form-draft';
import { entriesLabel } from '../../../ui/wording/labels';
import { EntryDiff } from '../form/entry-diff';
import { ToggleGroup } from '../form/fields/toggle-group';
import { optionsOf } from '../wording';
import { BulkActions, type BulkProps } from './bulk-dialog';
import { asOperations, updatesOf } from './changes';
import { createReplacer, type Replacement, type SearchScope } from './replacing';

const PREVIEW_LIMIT = 30;
const SCOPE_NAMES: Readonly<Record<SearchScope, string>> = {
  text: t`Content`,
  title: t`Title/Memo`,
  keys: t`Keys and filters`,
};

export function FindAndReplace({ editor, book, uids, entries, close }: BulkProps) {
  const draft = useFormDraft<Replacement>(`replace:${book.uuid}:${editor.query.peek()}`, {
    find: editor.query.peek().replaceAll('"', '').trim(),
    replaceWith: '',
    within: ['text', 'title', 'keys'],
    matchCase: false,
    wholeWords: false,
  });
  const { values: replacement, bind } = draft;
  const finish = () => {
    draft.discard();
    close();
  };
  const updates = useMemo(
    () => updatesOf(entries, createReplacer(replacement)),
    [entries, JSON.stringify(replacement)],
  );
  const input = [uids, replacement];
  // If the unanswered step was stored, a preview would show a second replacement, which another try does not make.
  const previewed = editor.undoStack.unansweredFor(input) ? [] : updates;
  const count = entriesLabel(updates.length);

  return (
    <div class="rf-stack">
      <DraftNotice draft={draft} />
      <div class="rf-settings">
        <TextField
          autofocus
          label={t`Find`}
          hint={t`Macros such as {{user}} stay whole, unless you search with their braces.`}
          {...bind('find')}
        />
        <TextField label={t`Replace with`} {...bind('replaceWith')} />
      </div>
      <div class="rf-settings">
        <SwitchField label={t`Match case`} {...bind('matchCase')} />
        <SwitchField label={t`Whole words`} {...bind('wholeWords')} />
      </div>
      <ToggleGroup
        label={t`Look in`}
        options={optionsOf(SCOPE_NAMES)}
        pressed={replacement.within}
        onPress={(scope) => bind('within').onChange(xor(replacement.within, [scope]))}
      />
      <BulkActions
        editor={editor}
        close={finish}
        input={input}
        action={t`Replace in ${count}`}
        doneLabel={t`Replaced text in ${count}`}
        operations={asOperations(book.uuid, updates)}
      />
      <div>
        {previewed.slice(0, PREVIEW_LIMIT).map(({ entry, changes }, index) => (
          <Collapsible key={entry.uid} title={entryTitle(entry)} startsOpen={index === 0}>
            <EntryDiff before={entry} after={{ ...entry, ...changes }} />
          </Collapsible>
        ))}
        {previewed.length > PREVIEW_LIMIT && (
          <p class="rf-hint">{t`And ${entriesLabel(previewed.length - PREVIEW_LIMIT)} more.`}</p>
        )}
      </div>
    </div>
  );
}
