import { sumBy } from 'lodash-es';
import { useMemo, useState } from 'preact/hooks';
import type { StoredEntry } from '../../../../shared/lore/book';
import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import { EmptyState } from '../../../ui/display/empty-state';
import { entriesLabel } from '../../../ui/wording/labels';
import type { Desk } from '../book-editor-state';
import { openFindAndReplace, SelectionBar } from '../bulk/selection-bar';
import { SaveState } from '../saving/save-state';
import { SearchBox } from '../search/search-box';
import { EntryTable, type EntryTableProps } from '../table/entry-table';
import { FilterBar } from '../table/filter-bar';
import { estimatedTokens, OWN_ORDER, sorted } from '../table/sorting';
import './entry-list.css';

export interface EntryListProps extends EntryTableProps {
  /** All of the book's, where `rows` are those that the table lists. */
  readonly entries: readonly StoredEntry[];
}

/** The table with all that goes round it: search, filters, the selection's actions and undo. */
export function EntryList(props: EntryListProps) {
  const { desk, book, entries, rows } = props;
  const selection = desk.selection.value;
  const isSelected = ({ uid }: StoredEntry) => selection.has(uid);
  const selected = useMemo(
    () => sorted(entries.filter(isSelected), OWN_ORDER).map(({ uid }) => uid),
    [entries, selection],
  );
  const tokens = useMemo(() => sumBy(rows, estimatedTokens), [rows]);
  const shown =
    rows.length === entries.length
      ? entriesLabel(rows.length)
      : t`${rows.length.toLocaleString()} of ${entriesLabel(entries.length)}`;

  return (
    <div class="rf-entry-list">
      <Toolbar {...props} />
      {rows.length > 0 ? <EntryTable {...props} /> : <NoRows {...props} />}
      {selected.length > 0 && (
        <SelectionBar desk={desk} uids={selected} hidden={selected.length - rows.filter(isSelected).length} />
      )}
      <div class="rf-list-foot">
        <div class="rf-grow rf-hint">
          <p class="rf-truncate rf-list-count">{t`${shown}, about ${tokens.toLocaleString()} tokens`}</p>
          <p class="rf-truncate rf-list-news" role="status">
            {desk.steps.news.value}
          </p>
        </div>
        {book.link === null && props.openUid === undefined && <SaveState outbox={desk.outbox} book={book.uuid} />}
        {book.link === null && <UndoButtons desk={desk} />}
      </div>
    </div>
  );
}

function Toolbar({ desk, book, entries, rows }: EntryListProps) {
  const filters = Object.values(desk.filter.value).filter((choice) => choice !== undefined).length;
  const [unfolded, setUnfolded] = useState(filters > 0);
  return (
    <>
      <div class="rf-list-tools">
        <SearchBox label={t`Search this book`} text={desk.query} />
        <IconButton
          icon="fa-sliders"
          label={t`Filter and sort`}
          variant={filters > 0 ? 'primary' : 'quiet'}
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        />
        {book.link === null && (
          <>
            <IconButton
              icon="fa-right-left"
              label={t`Find and replace`}
              disabled={rows.length === 0}
              onClick={() =>
                openFindAndReplace(
                  desk,
                  rows.map(({ uid }) => uid),
                )
              }
            />
            <Button
              variant="primary"
              icon="fa-plus"
              busy={desk.adding.value}
              aria-label={t`New entry`}
              onClick={() => reportFailure(desk.add())}
            >
              <span class="rf-when-wide">{t`New entry`}</span>
            </Button>
          </>
        )}
      </div>
      {unfolded && <FilterBar desk={desk} entries={entries} />}
    </>
  );
}

function NoRows({ desk, book, entries }: EntryListProps) {
  if (entries.length > 0) {
    return (
      <EmptyState
        icon="fa-magnifying-glass"
        title={t`No entry matches`}
        hint={t`Try fewer words, or clear the search and filters.`}
      >
        <Button onClick={() => desk.showAll()}>{t`Show every entry`}</Button>
      </EmptyState>
    );
  }
  const hint =
    book.link === null
      ? t`An entry is a piece of lore, with the keys that bring it into the prompt.`
      : t`Add some in SillyTavern's own editor.`;
  return (
    <EmptyState icon="fa-feather" title={t`No entries yet`} hint={hint}>
      {book.link === null && <Button onClick={() => reportFailure(desk.add())}>{t`Write the first entry`}</Button>}
    </EmptyState>
  );
}

function UndoButtons({ desk: { steps } }: { desk: Desk }) {
  const done = steps.done.value.at(-1);
  const undone = steps.undone.value.at(-1);
  return (
    <div>
      <IconButton
        icon="fa-rotate-left"
        label={done ? t`Undo: ${done.label}` : t`Undo`}
        disabled={!done}
        onClick={() => reportFailure(steps.undo())}
      />
      <IconButton
        icon="fa-rotate-right"
        label={undone ? t`Redo: ${undone.label}` : t`Redo`}
        disabled={!undone}
        onClick={() => reportFailure(steps.redo())}
      />
    </div>
  );
}
