import { useLayoutEffect, useRef } from 'preact/hooks';
import type { StoredEntry } from '../../../../shared/lore/book';
import { entryTitle } from '../../../../shared/lore/entry';
import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { isNativeId } from '../../../library/book-id';
import { Button, IconButton } from '../../../ui/controls/button';
import { EmptyState } from '../../../ui/display/empty-state';
import { SaveState } from '../saving/save-state';
import { EntryForm, type EntryFormProps } from './entry-form';
import { openHistory } from './history';
import './entry-pane.css';

export interface EntryPaneProps extends Omit<EntryFormProps, 'stored'> {
  /** `undefined` if the entry has been deleted. */
  readonly stored: StoredEntry | undefined;
  /** The table's rows, for the previous and next buttons. */
  readonly rows: readonly StoredEntry[];
}

/** The open entry: beside the table, or over it on a narrow screen. */
export function EntryPane({ editor, book, stored, rows }: EntryPaneProps) {
  const pane = useRef<HTMLElement>(null);
  const close = () => editor.open(undefined);

  useLayoutEffect(() => {
    const isBlank = stored?.title_memo === '' && stored.content === '' && stored.key.length === 0;
    const title = pane.current?.querySelector<HTMLElement>('[name="title_memo"]:enabled');
    if (isBlank && title) title.focus();
    else if (!pane.current?.contains(document.activeElement)) pane.current?.focus({ preventScroll: true });
  }, [stored?.uid]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || event.isComposing) return;
    // Without this, Escape would also close the main window.
    event.preventDefault();
    close();
  };

  return (
    <section ref={pane} class="rf-entry-pane" aria-label={t`Entry`} tabIndex={-1} onKeyDown={onKeyDown}>
      {stored ? (
        <>
          <PaneHeader {...{ editor, book, stored, rows }} />
          <EntryForm {...{ editor, book, stored }} />
        </>
      ) : (
        <EmptyState
          icon="fa-trash-can"
          title={t`This entry is not in the book`}
          hint={
            isNativeId(book.uuid)
              ? t`If it was deleted here, “Deleted entries” can bring it back.`
              : t`If it was deleted, the trash can bring it back.`
          }
        >
          <Button onClick={close}>{t`Back to the entries`}</Button>
        </EmptyState>
      )}
    </section>
  );
}

function PaneHeader({ editor, book, stored, rows }: EntryFormProps & Pick<EntryPaneProps, 'rows'>) {
  const { uid } = stored;
  const index = rows.indexOf(stored);
  const neighbourButton = (offset: number, icon: string, label: string) => {
    const next = index === -1 ? undefined : rows[index + offset];
    return <IconButton repeatable icon={icon} label={label} disabled={!next} onClick={() => editor.open(next?.uid)} />;
  };
  return (
    <div class="rf-pane-header">
      <IconButton icon="fa-arrow-left" label={t`Back to the entries`} onClick={() => editor.open(undefined)} />
      <div class="rf-grow rf-pane-state">
        <span class="rf-hint">#{uid}</span>
        <SaveState outbox={editor.outbox} book={book.uuid} />
      </div>
      {neighbourButton(-1, 'fa-chevron-up', t`Previous entry`)}
      {neighbourButton(1, 'fa-chevron-down', t`Next entry`)}

      <IconButton
        icon="fa-clock-rotate-left"
        label={t`History`}
        onClick={() => openHistory(editor, uid, entryTitle(stored))}
      />
      <IconButton icon="fa-clone" label={t`Duplicate entry`} onClick={() => reportFailure(editor.duplicate(uid))} />
      <IconButton icon="fa-trash-can" label={t`Delete entry`} onClick={() => reportFailure(editor.remove([uid]))} />
    </div>
  );
}
