import { useState } from 'preact/hooks';
import { routes } from '../../../../shared/contract/routes';
import type { BookSummary } from '../../../../shared/lore/book';
import { notify, reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { nameCheck, unusedName } from '../../../library/taken-names';
import { Button, IconButton } from '../../../ui/controls/button';
import { confirm, prompt } from '../../../ui/dialogs/ask';
import { SlotViews } from '../../../ui/slots/slot-views';
import type { BookEditorState } from '../book-editor-state';
import { assignmentsOf, describeAssignments } from '../book-list/assignments';
import { goTo } from '../editor-context';
import { RULE_SET_NAMES } from '../wording';
import { openBookSettings } from './book-settings';

interface HeaderProps {
  readonly editor: BookEditorState;
  readonly book: BookSummary;
}

function duplicate({ editor, book }: HeaderProps): void {
  const submit = async (name: string) => {
    await editor.outbox.flush();
    const copy = await editor.app.backend.call(routes.duplicateBook, { params: { uuid: book.uuid }, body: { name } });
    goTo(editor.app, copy.uuid);
  };
  const books = editor.app.library.books.peek();
  void prompt({
    title: t`Duplicate book`,
    label: t`Name`,
    initial: unusedName(t`${book.name} (copy)`, books),
    check: nameCheck('book', books),
    action: t`Duplicate`,
    submit,
  });
}

async function confirmAndDelete({ editor, book }: HeaderProps): Promise<void> {
  const assignments = assignmentsOf(editor.app.library, book.uuid).join(', ');
  const message = [
    t`“${book.name}” goes to the trash, from where you can restore it.`,
    assignments && t`It will be taken out of: ${assignments}.`,
    book.link !== null && t`SillyTavern's own book is not touched.`,
  ];
  const question = { title: t`Delete this book?`, action: t`Delete`, danger: true };
  if (!(await confirm({ ...question, message: message.filter(Boolean).join(' ') }))) return;
  await editor.outbox.flush();
  await editor.app.backend.call(routes.deleteBook, { params: { uuid: book.uuid } });
  goTo(editor.app);
  notify('success', t`“${book.name}” is in the trash.`);
}

export function BookHeader(props: HeaderProps) {
  const { app } = props.editor;
  const { book } = props;
  const [expanded, setExpanded] = useState(false);
  const summary = `${RULE_SET_NAMES[book.settings.rules]} · ${describeAssignments(app.library, book.uuid)}`;
  return (
    <div class="rf-book-header">
      <IconButton icon="fa-chevron-left" label={t`All books`} onClick={() => goTo(app)} />
      <div class="rf-book-name">
        <h3 class="rf-truncate" title={book.name}>
          {book.name}
        </h3>
        <p class="rf-hint rf-truncate" title={summary}>
          {summary}
        </p>
      </div>
      <IconButton
        class="rf-book-more"
        icon="fa-ellipsis"
        label={t`Book actions`}
        aria-expanded={expanded}
        onClick={() => setExpanded(!expanded)}
      />
      <div class="rf-book-tools">
        <SlotViews slot={app.slots.bookTools} props={{ book }} />
        <Button icon="fa-gear" onClick={() => openBookSettings(app, book)}>{t`Name and settings`}</Button>
        {book.link === null && (
          <IconButton variant="plain" icon="fa-clone" label={t`Duplicate book`} onClick={() => duplicate(props)} />
        )}
        <IconButton
          variant="plain"
          icon="fa-trash-can"
          label={t`Delete book`}
          onClick={() => reportFailure(confirmAndDelete(props))}
        />
      </div>
    </div>
  );
}
