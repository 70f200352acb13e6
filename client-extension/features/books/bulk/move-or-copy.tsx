import { useState } from 'preact/hooks';
import { t } from '../../../host/translate';
import { editableBooks } from '../../../library/editable-books';
import { SelectField, SwitchField } from '../../../ui/controls/fields';
import { Notice } from '../../../ui/display/notice';
import { entriesLabel } from '../../../ui/wording/labels';
import { bookOptions, RULE_SET_NAMES } from '../wording';
import { BulkActions, type BulkProps } from './bulk-dialog';

export function MoveOrCopy({ editor, book, uids: selected, entries, close }: BulkProps) {
  const books = editableBooks(editor.app.library);
  const [chosen, choose] = useState(books.find(({ uuid }) => uuid !== book.uuid)?.uuid);
  const [keep, setKeep] = useState(false);
  const target = books.find(({ uuid }) => uuid === chosen) ?? book;
  const isSameBook = target.uuid === book.uuid;
  const copies = keep || isSameBook;
  const count = entriesLabel(entries.length);
  const uids = entries.map(({ uid }) => uid);

  return (
    <div class="rf-stack">
      <SelectField label={t`To book`} options={bookOptions(books)} value={target.uuid} onChange={choose} />
      <SwitchField label={t`Keep them in this book too`} value={copies} disabled={isSameBook} onChange={setKeep} />
      {target.settings.rules !== book.settings.rules && (
        <Notice>{t`That book uses ${RULE_SET_NAMES[target.settings.rules]}, so the entries may fire differently there.`}</Notice>
      )}
      <BulkActions
        {...{ editor, close }}
        input={[selected, target.uuid, copies]}
        action={copies ? t`Copy ${count}` : t`Move ${count}`}
        doneLabel={copies ? t`Copied ${count} to “${target.name}”` : t`Moved ${count} to “${target.name}”`}
        operations={uids.length === 0 ? [] : [{ op: copies ? 'copy' : 'move', book: book.uuid, uids, to: target.uuid }]}
      />
    </div>
  );
}
