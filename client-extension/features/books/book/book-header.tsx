import { useState } from 'preact/hooks';
import { routes } from '../../../../shared/contract/routes';
import { translatedList } from '../../../../shared/errors/message';
import type { BookSummary } from '../../../../shared/lore/book';
import type { Entry } from '../../../../shared/lore/entry';
import { openNativeEditor } from '../../../host/lore/files/native-editor';
import { notify, reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { nativeNameOf } from '../../../library/book-id';
import { assignmentsOf, describeAssignments } from '../../../library/book-uses';
import { nameCheck, unusedName } from '../../../library/taken-names';
import { Button, IconButton } from '../../../ui/controls/button';
import { confirm, prompt } from '../../../ui/dialogs/ask';
import { withJobDialog } from '../../../ui/jobs/job-dialog';
import { SlotViews } from '../../../ui/slots/slot-views';
import type { BookEditorState } from '../book-editor-state';
import { goTo } from '../editor-context';
import { bookKindLabel } from '../wording';
import { openBookSettings } from './book-settings';
import { openDeletedEntries } from './deleted-entries';

interface HeaderProps {
  readonly editor: BookEditorState;
  readonly book: BookSummary;
}

function duplicate({ editor, book }: HeaderProps): void {
  const submit = async (name: string) => {
    await editor.outbox.flush();
    const { backend } = editor.app;
    const copy = await withJobDialog(backend, { title: t`Copying “${book.name}”` }, (job) =>
      backend.call(routes.duplicateBook, { params: { uuid: book.uuid }, body: { name } }, job),
    );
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
  const assignments = translatedList(assignmentsOf(editor.app.library, book.uuid));
  const message = [
    t`“${book.name}” goes to the trash, from where you can restore it.`,
    assignments && t`It will be taken out of: ${assignments}.`,
  ];
  const question = { title: t`Delete this book?`, action: t`Delete`, danger: true };
  if (!(await confirm({ ...question, message: message.filter(Boolean).join(' ') }))) return;
  await editor.outbox.flush();
  await editor.app.backend.call(routes.deleteBook, { params: { uuid: book.uuid } });
  goTo(editor.app);
  notify('success', t`“${book.name}” is in the trash.`);
}

function LibraryActions(props: HeaderProps) {
  const remove = () => reportFailure(confirmAndDelete(props));
  return (
    <>
      <IconButton variant="plain" icon="fa-clone" label={t`Duplicate book`} onClick={() => duplicate(props)} />
      <IconButton variant="plain" icon="fa-trash-can" label={t`Delete book`} onClick={remove} />
    </>
  );
}

/** A native book is renamed, duplicated and deleted in SillyTavern, which also follows that in characters and chats. */
function NativeActions({ editor, name }: { editor: BookEditorState; name: string }) {
  const openInHost = async () => {
    editor.app.windowLocation.value = undefined;
    await editor.outbox.flush();
    openNativeEditor(name);
  };
  const showDeleted = () => openDeletedEntries({ editor, name });
  return (
    <>
      <IconButton variant="plain" icon="fa-trash-can-arrow-up" label={t`Deleted entries`} onClick={showDeleted} />
      <IconButton
        variant="plain"
        icon="fa-book-atlas"
        label={t`Open in SillyTavern`}
        onClick={() => reportFailure(openInHost())}
      />
    </>
  );
}

export function BookHeader(props: HeaderProps & { entries: readonly Entry[] | undefined }) {
  const { app } = props.editor;
  const { book, entries } = props;
  const nativeName = nativeNameOf(book.uuid);
  const [expanded, setExpanded] = useState(false);
  const summary = `${bookKindLabel(book, entries)} · ${describeAssignments(app.library, book.uuid)}`;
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
        <Button icon="fa-gear" onClick={() => openBookSettings(app, book)}>
          {nativeName === undefined ? t`Name and settings` : t`Settings`}
        </Button>
        {nativeName === undefined ? (
          <LibraryActions {...props} />
        ) : (
          <NativeActions editor={props.editor} name={nativeName} />
        )}
      </div>
    </div>
  );
}
