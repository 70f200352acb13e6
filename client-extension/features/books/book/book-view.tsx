import type { BookSummary, StoredEntry } from '../../../../shared/lore/book';
import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { ErrorNotice } from '../../../ui/display/notice';
import { ProgressBar } from '../../../ui/display/progress-bar';
import type { Desk } from '../book-editor-state';
import { EntryPane } from '../form/entry-pane';
import { useRows } from '../table/use-rows';
import { useFocusNet } from '../use-focus-fallback';
import { BookHeader } from './book-header';
import { EntryList } from './entry-list';
import { LinkNotice } from './link-notice';
import { useEntries } from './use-entries';
import './book-view.css';

export interface BookViewProps {
  readonly desk: Desk;
  readonly book: BookSummary;
  readonly openUid: number | undefined;
}

export function BookView({ desk, book, openUid }: BookViewProps) {
  const { entries, error, reload } = useEntries(desk.app, book);
  return (
    <div class="rf-book" data-entry-open={entries !== undefined && openUid !== undefined}>
      <BookHeader desk={desk} book={book} />
      {entries && book.link !== null && <LinkNotice desk={desk} link={book.link} />}
      <ErrorNotice error={error} onRetry={reload} />
      {entries ? (
        <Workspace {...{ desk, book, openUid, entries }} />
      ) : (
        !error && <ProgressBar label={t`Loading the book`} />
      )}
    </div>
  );
}

/** Where Ctrl+Z is about what was typed, and must not take back a step. */
const TYPING = '.rf-entry-pane, .rf-search-box';

function Workspace({ entries, ...props }: BookViewProps & { entries: readonly StoredEntry[] }) {
  const { desk, book, openUid } = props;
  const rows = useRows(desk, entries);
  const net = useFocusNet();

  const onKeyDown = (event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    if (key === 's') void desk.outbox.flush();
    else if (key === 'z' && !(event.target as Element).closest(TYPING)) {
      reportFailure(event.shiftKey ? desk.steps.redo() : desk.steps.undo());
    } else return;
    event.preventDefault();
  };

  return (
    <section class="rf-workspace" aria-label={book.name} onKeyDown={onKeyDown} {...net}>
      <EntryList {...props} {...{ entries, rows }} />
      {openUid !== undefined && (
        <EntryPane {...{ desk, book, rows }} stored={entries.find(({ uid }) => uid === openUid)} />
      )}
    </section>
  );
}
