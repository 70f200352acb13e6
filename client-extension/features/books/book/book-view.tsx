import type { BookSummary, StoredEntry } from '../../../../shared/lore/book';
import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { ErrorNotice } from '../../../ui/display/notice';
import { ProgressBar } from '../../../ui/display/progress-bar';
import { SpoilerWarning } from '../../../ui/display/spoiler-warning';
import type { BookEditorState } from '../book-editor-state';
import { EntryPane } from '../form/entry-pane';
import { useRows } from '../table/use-rows';
import { useFocusFallback } from '../use-focus-fallback';
import { BookHeader } from './book-header';
import { EntryList } from './entry-list';
import { useEntries } from './use-entries';
import './book-view.css';

export interface BookViewProps {
  readonly editor: BookEditorState;
  readonly book: BookSummary;
  readonly openUid: number | undefined;
}

export function BookView({ editor, book, openUid }: BookViewProps) {
  const { entries, error, reload } = useEntries(editor.app, book);
  return (
    <div class="rf-book" data-entry-open={entries !== undefined && openUid !== undefined}>
      <BookHeader {...{ editor, book, entries }} />
      <ErrorNotice error={error} onRetry={reload} />
      {entries ? (
        <SpoilerWarning uuid={book.uuid} entries={entries}>
          <TableAndForm {...{ editor, book, openUid, entries }} />
        </SpoilerWarning>
      ) : (
        !error && <ProgressBar label={t`Loading the book`} />
      )}
    </div>
  );
}

/** Inside these, Ctrl+Z is the browser's text undo and must not undo a batch operation. */
const TEXT_INPUT_AREAS = '.rf-entry-pane, .rf-search-box';

function TableAndForm({ entries, ...props }: BookViewProps & { entries: readonly StoredEntry[] }) {
  const { editor, book, openUid } = props;
  const rows = useRows(editor, entries);
  const focusFallback = useFocusFallback();

  const onKeyDown = (event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    if (key === 's') void editor.outbox.flush();
    else if (key === 'z' && !(event.target as Element).closest(TEXT_INPUT_AREAS)) {
      reportFailure(event.shiftKey ? editor.undoStack.redo() : editor.undoStack.undo());
    } else return;
    event.preventDefault();
  };

  return (
    <section class="rf-workspace" aria-label={book.name} onKeyDown={onKeyDown} {...focusFallback}>
      <EntryList {...props} {...{ entries, rows }} />
      {openUid !== undefined && (
        <EntryPane {...{ editor, book, rows }} stored={entries.find(({ uid }) => uid === openUid)} />
      )}
    </section>
  );
}
