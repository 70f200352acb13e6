import { isEmpty, isEqual, pickBy } from 'lodash-es';
import { translatedList } from '../../../../shared/errors/message';
import { type BookSettings, type BookSummary, DEFAULT_SETTINGS } from '../../../../shared/lore/book';
import type { Filing } from '../../../../shared/lore/filing';
import type { RuleSet } from '../../../../shared/lore/rule-set';
import type { App } from '../../../app';
import { t } from '../../../host/translate';
import { isNativeId } from '../../../library/book-id';
import { assignmentsOf } from '../../../library/book-uses';
import { editableBooks } from '../../../library/editable-books';
import { bookEdits } from '../../../library/edits/book-edits';
import { nameCheck } from '../../../library/taken-names';
import { Button } from '../../../ui/controls/button';
import { SelectField, SwitchField, TextArea, TextField } from '../../../ui/controls/fields';
import { NumberField } from '../../../ui/controls/number-field';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice, Notice } from '../../../ui/display/notice';
import { CancelButton, DraftNotice } from '../../../ui/drafts/draft-notice';
import { useFormDraft } from '../../../ui/drafts/use-form-draft';
import { useTask } from '../../../ui/hooks/use-task';
import { BOOK_SETTING_NAMES, listBookSettings, settingValue } from '../../../ui/wording/setting-names';
import { FolderField, TagsField } from '../filing/filing-fields';
import { YES_OR_NO } from '../form/choices';
import { SETTINGS } from '../form/settings';
import { OWN_SCAN_NOTE, optionsOf, RULE_SET_NAMES } from '../wording';

type ScanSetting = keyof BookSummary['dormantSettings'];
type Details = Pick<BookSummary, 'name' | 'description'> & Filing & Required<BookSettings>;

const RULE_SET_HINTS: Readonly<Record<RuleSet, string>> = {
  sillytavern: t`The same prompt as SillyTavern builds, quirks included. Right for a book that was written and tested there.`,
  roleforge: t`Whole words in any language, timers that count replies, groups won by order, and a budget that skips what does not fit.`,
};

const SCAN_SETTINGS: Readonly<Record<ScanSetting, { label: string; hint: string }>> = {
  scan_depth: { label: BOOK_SETTING_NAMES.scan_depth, hint: t`How many recent messages are searched for keys.` },
  token_budget: { label: BOOK_SETTING_NAMES.token_budget, hint: t`The most that this book may add to one prompt.` },
  recursive_scanning: {
    label: BOOK_SETTING_NAMES.recursive_scanning,
    hint: t`Whether one entry's content can fire another. That is called recursion.`,
  },
  recursion_limit: {
    label: BOOK_SETTING_NAMES.recursion_limit,
    hint: t`How many steps of recursion may reach this book.`,
  },
};

/** The placeholder of an empty setting: the value that applies instead. */
function defaultLabel(rules: RuleSet, setting: ScanSetting): string {
  const value = DEFAULT_SETTINGS[rules][setting];
  return value === null ? t`Your World Info settings` : t`Default: ${settingValue(value)}`;
}

export function openBookSettings(app: App, book: BookSummary): void {
  openDialog({ title: t`Book settings`, content: (close) => <SettingsForm {...{ app, book, close }} /> });
}

function SettingsForm({ app, book, close }: { app: App; book: BookSummary; close(): void }) {
  const { name, description, folder = '', tags = [] } = book;
  const stored: Details = {
    name,
    description,
    folder,
    tags,
    constants_first: false,
    order_before_role: false,
    ...book.settings,
  };
  const draft = useFormDraft(`book-settings:${book.uuid}`, stored);
  const { values: details, set, bind } = draft;
  const task = useTask();
  const books = editableBooks(app.library);
  const isNative = isNativeId(book.uuid);
  const numberField = (setting: Exclude<ScanSetting, 'recursive_scanning'>) => (
    <NumberField
      {...SCAN_SETTINGS[setting]}
      {...bind(setting)}
      min={0}
      empty={null}
      placeholder={defaultLabel(details.rules, setting)}
    />
  );

  const others = app.library.books.value.filter(({ uuid }) => uuid !== book.uuid);
  const nameProblem = nameCheck('book', others, book.name)(details.name);
  const save = (event: Event) => {
    event.preventDefault();
    if (nameProblem !== undefined) return;
    // Send only the changed fields, so that a change made elsewhere meanwhile is not overwritten.
    const body = pickBy(
      { ...details, name: details.name.trim() },
      (value, field) => !isEqual(value, stored[field as keyof Details]),
    );
    void task.run(async () => {
      if (!isEmpty(body)) await bookEdits(app).updateBook(book.uuid, body);
      draft.markSaved();
      close();
    });
  };

  const assignments = assignmentsOf(app.library, book.uuid);
  return (
    <form class="rf-stack" onSubmit={save}>
      <DraftNotice draft={draft} />
      {isNative ? (
        <p class="rf-hint">{t`This book is SillyTavern's file “${book.name}”. Rename it there. Your World Info settings say how it is scanned.`}</p>
      ) : (
        <TextField autofocus required label={t`Name`} error={nameProblem} {...bind('name')} />
      )}
      <TextArea label={t`Description`} rows={2} {...bind('description')} />
      <FolderField label={t`Folder`} hint={SETTINGS.folder.hint} others={books} {...bind('folder')} />
      <TagsField label={t`Tags`} others={books} {...bind('tags')} />
      {!isNative && (
        <>
          <SelectField
            label={BOOK_SETTING_NAMES.rules}
            hint={RULE_SET_HINTS[details.rules]}
            options={optionsOf(RULE_SET_NAMES)}
            {...bind('rules')}
          />
          <div class="rf-grid">
            {numberField('scan_depth')}
            {numberField('token_budget')}
            <SelectField
              {...SCAN_SETTINGS.recursive_scanning}
              {...bind('recursive_scanning')}
              options={[{ value: null, label: defaultLabel(details.rules, 'recursive_scanning') }, ...YES_OR_NO]}
            />
            {numberField('recursion_limit')}
          </div>
          <DormantSettings
            settings={pickBy(book.dormantSettings, (_, setting) => details[setting as ScanSetting] === null)}
            apply={set}
          />
        </>
      )}
      <SwitchField
        label={BOOK_SETTING_NAMES.constants_first}
        hint={t`When the budget is short, its constant entries get it before others, whatever their order.`}
        {...bind('constants_first')}
      />
      <SwitchField
        label={BOOK_SETTING_NAMES.order_before_role}
        hint={t`At a depth where it has an entry, all entries stand by their order, each in its own role. SillyTavern sorts by role first.`}
        {...bind('order_before_role')}
      />
      {isNative && (details.constants_first || details.order_before_role) && <p class="rf-hint">{OWN_SCAN_NOTE}</p>}
      <div class="rf-field">
        <span class="rf-field-label">{t`Used in`}</span>
        <p class="rf-muted">
          {translatedList(assignments) ||
            (isNative
              ? t`It is not global, and no character or persona has it. Another chat may have it as its chat lore.`
              : t`Nowhere yet. Assign it to a universe or a campaign to bring it into a chat.`)}
        </p>
      </div>
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <CancelButton draft={draft} close={close} />
        <Button type="submit" variant="primary" busy={task.busy}>{t`Save`}</Button>
      </div>
    </form>
  );
}

/** Offers to apply the scan settings that an imported file has and SillyTavern ignores. */
function DormantSettings({
  settings,
  apply,
}: {
  settings: BookSummary['dormantSettings'];
  apply(settings: Partial<Details>): void;
}) {
  const stated = listBookSettings(settings);
  if (stated === '') return null;
  return (
    <Notice actions={<Button onClick={() => apply(settings)}>{t`Use these`}</Button>}>
      {t`The book's file states settings that SillyTavern ignores, so they are not applied. ${stated}.`}
    </Notice>
  );
}
