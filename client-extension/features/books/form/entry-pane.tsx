import { useLayoutEffect, useRef } from 'preact/hooks';
import type { StoredEntry } from '../../../../shared/lore/book';
import { entryTitle } from '../../../../shared/lore/entry';
import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import { EmptyState } from '../../../ui/display/empty-state';
import { SaveState } from '../saving/save-state';
import { EntryForm, type EntryFormProps } from './entry-form';
import { openHistory } from './history';
import './entry-pane.css';

export interface EntryPaneProps extends Omit<EntryFormProps, 'stored'> {
  /** Absent where the entry has been deleted. */
  readonly stored: StoredEntry | undefined;
  /** The table's, for going to the next entry and the one before. */
  readonly rows: readonly StoredEntry[];
}

/** The open entry: beside the table, or over it on a narrow screen. */
export function EntryPane({ desk, book, stored, rows }: EntryPaneProps) {
  const pane = useRef<HTMLElement>(null);
  const close = () => desk.open(undefined);

  useLayoutEffect(() => {
    const isBlank = stored?.title_memo === '' && stored.content === '' && stored.key.length === 0;
    const title = pane.current?.querySelector<HTMLElement>('[name="title_memo"]:enabled');
    if (isBlank && title) title.focus();
    else if (!pane.current?.contains(document.activeElement)) pane.current?.focus({ preventScroll: true });
  }, [stored?.uid]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || event.isComposing) return;
    // Otherwise it would close the whole window.
    event.preventDefault();
    close();
  };

  return (
    <section ref={pane} class="rf-entry-pane" aria-label={t`Entry`} tabIndex={-1} onKeyDown={onKeyDown}>
      {stored ? (
        <>
          <PaneHeader {...{ desk, book, stored, rows }} />
          <EntryForm {...{ desk, book, stored }} />
        </>
      ) : (
        <EmptyState
          icon="fa-trash-can"
          title={t`This entry is not in the book`}
          hint={t`If it was deleted, the trash can bring it back.`}
        >
          <Button onClick={close}>{t`Back to the entries`}</Button>
        </EmptyState>
      )}
    </section>
  );
}

function PaneHeader({ desk, book, stored, rows }: EntryFormProps & Pick<EntryPaneProps, 'rows'>) {
  const { uid } = stored;
  const index = rows.indexOf(stored);
  const neighbour = (step: number, icon: string, label: string) => {
    const next = index === -1 ? undefined : rows[index + step];
    return <IconButton icon={icon} label={label} disabled={!next} onClick={() => desk.open(next?.uid)} />;
  };
  return (
    <div class="rf-pane-header">
      <IconButton icon="fa-arrow-left" label={t`Back to the entries`} onClick={() => desk.open(undefined)} />
      <div class="rf-grow rf-pane-state">
        <span class="rf-hint">#{uid}</span>
        {book.link === null ? (
          <SaveState outbox={desk.outbox} book={book.uuid} />
        ) : (
          <span class="rf-hint">{t`Read-only`}</span>
        )}
      </div>
      {neighbour(-1, 'fa-chevron-up', t`Previous entry`)}
      {neighbour(1, 'fa-chevron-down', t`Next entry`)}
      {book.link === null && (
        <>
          <IconButton
            icon="fa-clock-rotate-left"
            label={t`History`}
            onClick={() => openHistory(desk, uid, entryTitle(stored))}
          />
          <IconButton icon="fa-clone" label={t`Duplicate entry`} onClick={() => reportFailure(desk.duplicate(uid))} />
          <IconButton icon="fa-trash-can" label={t`Delete entry`} onClick={() => reportFailure(desk.remove([uid]))} />
        </>
      )}
    </div>
  );
}
