import { batch, signal } from '@preact/signals';
import { pickBy } from 'lodash-es';
import type { StoredEntry } from '../../../shared/lore/book';
import type { App } from '../../app';
import { t } from '../../host/translate';
import { isNativeId } from '../../library/book-id';
import { bookEdits } from '../../library/edits/book-edits';
import { entriesLabel } from '../../ui/wording/labels';
import { asOperations, updatesOf } from './bulk/changes';
import { type EditorContext, goTo } from './editor-context';
import { matchesFiling, renamedFolder } from './filing/filing';
import type { Outbox } from './saving/outbox';
import { UndoStack } from './saving/undo-stack';
import { type Filter, NO_FILTER } from './table/filtering';
import { movedSpan, withMoved } from './table/reordering';
import { MANUAL_ORDER, type Sort } from './table/sorting';

/** The editor's state for one book: search, filter, sort, selection and undo. It outlives the view. */
export class BookEditorState {
  readonly query = signal('');
  readonly filter = signal<Filter>(NO_FILTER);
  readonly sort = signal<Sort>(MANUAL_ORDER);
  readonly selection = signal<ReadonlySet<number>>(new Set());
  /** The row uids in the order just dragged, shown until the core has stored that order. */
  readonly pendingOrder = signal<readonly number[] | undefined>(undefined);
  readonly adding = signal(false);
  readonly app: App;
  readonly outbox: Outbox;
  readonly undoStack: UndoStack;
  readonly uuid: string;

  constructor(context: EditorContext, uuid: string) {
    this.app = context.app;
    this.outbox = context.outbox;
    this.undoStack = new UndoStack(context, uuid);
    this.uuid = uuid;
  }

  /** Opens an entry's form, or closes it. */
  open(uid: number | undefined): void {
    goTo(this.app, this.uuid, uid);
  }

  showAll(): void {
    batch(() => {
      this.query.value = '';
      this.filter.value = NO_FILTER;
    });
  }

  /** Clears the search and the filters, but stays in the open folder and tags. */
  #showOnlyFiling(): void {
    const { folder, tags } = this.filter.value;
    batch(() => {
      this.showAll();
      this.filter.value = { folder, tags };
    });
  }

  select(uids: readonly number[], selected: boolean): void {
    const selection = new Set(this.selection.value);
    for (const uid of uids) selected ? selection.add(uid) : selection.delete(uid);
    this.selection.value = selection;
  }

  /** The uids that move with this entry: the whole selection if it is selected, else the entry alone. */
  withSelection(uid: number): ReadonlySet<number> {
    return this.selection.value.has(uid) ? this.selection.value : new Set([uid]);
  }

  async add(): Promise<void> {
    if (this.adding.value) return;
    this.adding.value = true;
    try {
      const uid = await this.#addBlank();
      this.#showOnlyFiling();
      this.open(uid);
    } finally {
      this.adding.value = false;
    }
  }

  async #addBlank(): Promise<number> {
    const { folder, tags } = this.filter.value;
    const add = () => bookEdits(this.app).addEntry(this.uuid, { content: '', ...pickBy({ folder, tags }) });
    const { uid, revision } = await add();
    const { entries } = (await this.app.library.open(this.uuid)).peek();
    // After a lost answer, this is the entry from then. If the user has written in it since, they want another.
    return entries.some((entry) => entry.uid === uid && entry.revision > revision) ? (await add()).uid : uid;
  }

  async duplicate(uid: number): Promise<void> {
    const copy = { op: 'copy', book: this.uuid, uids: [uid], to: this.uuid } as const;
    const { created } = await this.undoStack.apply(t`Duplicated an entry`, [copy]);
    this.open(created[0]?.uid);
  }

  async remove(uids: readonly number[]): Promise<void> {
    const count = entriesLabel(uids.length);
    const label = isNativeId(this.uuid) ? t`Deleted ${count}` : t`Moved ${count} to the trash`;
    await this.undoStack.apply(label, [{ op: 'delete', book: this.uuid, uids }]);
    this.select(uids, false);
    if (uids.some((uid) => uid === this.app.windowLocation.value?.uid)) this.open(undefined);
  }

  async renameFolder(from: string, to: string): Promise<void> {
    await this.outbox.flush();
    const { entries } = (await this.app.library.open(this.uuid)).peek();
    const inside = entries.filter((entry) => matchesFiling(entry, { folder: from }));
    const updates = updatesOf(inside, ({ folder }) => ({ folder: renamedFolder(folder, from, to) }));
    if (updates.length > 0)
      await this.undoStack.apply(t`Renamed the folder “${from}”`, asOperations(this.uuid, updates));
  }

  /** Puts a row, with the rest of the selection if it is selected, in the gap before the row at `gap`. */
  async move(rows: readonly StoredEntry[], uid: number, gap: number): Promise<void> {
    const before = rows.map((row) => row.uid);
    const after = withMoved(before, this.withSelection(uid), gap);
    const span = movedSpan(before, after);
    if (span.length === 0) return;
    // Imported entries can share a `displayIndex`. Then every row is written, so that each gets its own.
    const uids = new Set(rows.map(({ displayIndex }) => displayIndex)).size === rows.length ? span : after;
    this.pendingOrder.value = after;
    try {
      const label = t`Moved to place ${after.indexOf(uid) + 1} of ${after.length}`;
      await this.undoStack.apply(label, [{ op: 'reorder', book: this.uuid, uids }]);
    } finally {
      if (this.pendingOrder.value === after) this.pendingOrder.value = undefined;
    }
  }
}
