import { useSignal } from '@preact/signals';
import { intersection, map, omit, sumBy } from 'lodash-es';
import { useMemo, useState } from 'preact/hooks';
import type { StoredEntry } from '../../../../shared/lore/book';
import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import { EmptyState } from '../../../ui/display/empty-state';
import { entriesLabel, tokensLabel } from '../../../ui/wording/labels';
import type { BookEditorState } from '../book-editor-state';
import { openBulkDialog } from '../bulk/bulk-dialog';
import { openFindAndReplace, SelectionBar } from '../bulk/selection-bar';
import { FilingBar } from '../filing/filing-bar';
import { SaveState } from '../saving/save-state';
import { SearchBox } from '../search/search-box';
import { EntryTable, type EntryTableProps } from '../table/entry-table';
import { FilterBar } from '../table/filter-bar';
import { estimatedTokens, MANUAL_ORDER, sortEntries } from '../table/sorting';
import type { TokenCounts } from '../use-token-counts';
import './entry-list.css';

export interface EntryListProps extends EntryTableProps {
  /** Every entry of the book. `rows` has only those that pass the search and filters. */
  readonly entries: readonly StoredEntry[];
}

function openPasteList(editor: BookEditorState): void {
  const open = ({ PasteList }: typeof import('../bulk/paste-list')) =>
    openBulkDialog(editor, [], t`Add many from a list`, PasteList);
  reportFailure(import('../bulk/paste-list').then(open));
}

/** The entry table with its search, filters, selection actions and undo buttons. */
export function EntryList(props: EntryListProps) {
  const { editor, book, entries, rows } = props;
  const selection = editor.selection.value;
  const isSelected = ({ uid }: StoredEntry) => selection.has(uid);
  const selected = useMemo(
    () => sortEntries(entries.filter(isSelected), MANUAL_ORDER).map(({ uid }) => uid),
    [entries, selection],
  );
  const tokenCounts: TokenCounts = useSignal(new Map());
  const shown =
    rows.length === entries.length
      ? entriesLabel(rows.length)
      : t`${rows.length.toLocaleString()} of ${entriesLabel(entries.length)}`;

  return (
    <div class="rf-entry-list">
      <Toolbar {...props} />
      <FilingBar
        items={entries}
        filter={editor.filter.value}
        onChange={(filing) => {
          editor.filter.value = { ...editor.filter.value, ...filing };
        }}
        onRename={(from, to) => editor.renameFolder(from, to)}
      />
      {rows.length > 0 ? <EntryTable {...props} tokenCounts={tokenCounts} /> : <NoRows {...props} />}
      {selected.length > 0 && (
        <SelectionBar editor={editor} uids={selected} shown={intersection(selected, map(rows, 'uid'))} />
      )}
      <div class="rf-list-footer">
        <div class="rf-grow rf-hint">
          <p class="rf-truncate rf-list-count">
            {`${shown} · `}
            <TokenTotal rows={rows} tokenCounts={tokenCounts} />
          </p>
          <p class="rf-truncate rf-last-action" role="status">
            {editor.undoStack.history.lastAction.value}
          </p>
        </div>
        {props.openUid === undefined && <SaveState outbox={editor.outbox} book={book.uuid} />}
        <UndoButtons editor={editor} />
      </div>
    </div>
  );
}

/** The sum of the numbers that the rows show: counts for those in view, and estimates for the rest. */
function TokenTotal({ rows, tokenCounts }: Pick<EntryListProps, 'rows'> & { readonly tokenCounts: TokenCounts }) {
  const counts = tokenCounts.value;
  const total = sumBy(rows, (row) => counts.get(row.content) ?? estimatedTokens(row));
  return <>{rows.every(({ content }) => counts.has(content)) ? tokensLabel(total) : t`about ${tokensLabel(total)}`}</>;
}

function Toolbar({ editor, entries, rows }: EntryListProps) {
  const filters = Object.values(omit(editor.filter.value, 'folder', 'tags')).filter(
    (choice) => choice !== undefined,
  ).length;
  const [expanded, setExpanded] = useState(filters > 0);
  return (
    <>
      <div class="rf-list-tools">
        <SearchBox label={t`Search this book`} text={editor.query} />
        <IconButton
          icon="fa-sliders"
          label={t`Filter and sort`}
          variant={filters > 0 ? 'primary' : 'quiet'}
          aria-expanded={expanded}
          onClick={() => setExpanded(!expanded)}
        />

        <IconButton
          icon="fa-right-left"
          label={t`Find and replace`}
          disabled={rows.length === 0}
          onClick={() =>
            openFindAndReplace(
              editor,
              rows.map(({ uid }) => uid),
            )
          }
        />
        <IconButton icon="fa-paste" label={t`Add many from a list`} onClick={() => openPasteList(editor)} />
        <Button
          variant="primary"
          icon="fa-plus"
          busy={editor.adding.value}
          aria-label={t`New entry`}
          onClick={() => reportFailure(editor.add())}
        >
          <span class="rf-when-wide">{t`New entry`}</span>
        </Button>
      </div>
      {expanded && <FilterBar editor={editor} entries={entries} />}
    </>
  );
}

function NoRows({ editor, entries }: EntryListProps) {
  if (entries.length > 0) {
    return (
      <EmptyState
        icon="fa-magnifying-glass"
        title={t`No entry matches`}
        hint={t`Try fewer words, or clear the search and filters.`}
      >
        <Button onClick={() => editor.showAll()}>{t`Show every entry`}</Button>
      </EmptyState>
    );
  }
  const hint = t`An entry is a piece of lore, with the keys that bring it into the prompt.`;
  return (
    <EmptyState icon="fa-feather" title={t`No entries yet`} hint={hint}>
      <Button onClick={() => reportFailure(editor.add())}>{t`Write the first entry`}</Button>
      <Button onClick={() => openPasteList(editor)}>{t`Paste a list`}</Button>
    </EmptyState>
  );
}

function UndoButtons({ editor: { undoStack } }: { editor: BookEditorState }) {
  const nextUndo = undoStack.history.undoable.value.at(-1);
  const nextRedo = undoStack.history.redoable.value.at(-1);
  return (
    <div>
      <IconButton
        repeatable
        icon="fa-rotate-left"
        label={nextUndo ? t`Undo: ${nextUndo.label}` : t`Undo`}
        disabled={!nextUndo}
        onClick={() => reportFailure(undoStack.undo())}
      />
      <IconButton
        repeatable
        icon="fa-rotate-right"
        label={nextRedo ? t`Redo: ${nextRedo.label}` : t`Redo`}
        disabled={!nextRedo}
        onClick={() => reportFailure(undoStack.redo())}
      />
    </div>
  );
}
