import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { isEqual } from 'lodash-es';
import pLimit from 'p-limit';
import type { Book, StoredEntry } from '../../../shared/lore/book';
import type { NativeEntry } from '../../../shared/lore/native-entry';
import { editableEntry } from '../../../shared/native/entry-fields';
import { type EditOutcome, FileEdit } from '../../../shared/native/file-edit';
import { type NativeFile, rowsOf, slotsOf } from '../../../shared/native/native-file';
import { OwnEdits, versionsMissingFrom } from '../../../shared/native/replaced-versions';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { nativeBookId } from '../book-id';
import type { NativeHistory } from './native-history';
import { nativeSummary } from './native-summary';
import { SyncedFile } from './synced-file';

let lastRevision = 0;

/** A file has no revisions. These are times, so that a draft from an earlier page load is older than all of them. */
function nextRevision(): number {
  lastRevision = Math.max(lastRevision + 1, Date.now());
  return lastRevision;
}

export interface Edited<Result> extends EditOutcome {
  readonly result: Result;
  /** An entry as this edit left it. */
  stored(uid: number): StoredEntry | undefined;
}

/** One of SillyTavern's own books, in the shape of a library book. */
export class NativeBook {
  #name: string;
  #file: SyncedFile;
  #ownEdits = new OwnEdits();
  readonly #history: NativeHistory;
  readonly #queue = pLimit(1);
  readonly #book = signal<Book | undefined>(undefined);
  #shown: NativeFile | undefined;
  #entries = new Map<number, { readonly native: NativeEntry; readonly stored: StoredEntry }>();
  /** Above every uid that this page has seen in the book. */
  #firstFreeUid = 0;

  constructor(name: string, history: NativeHistory) {
    this.#name = name;
    this.#history = history;
    this.#file = this.#newFile();
  }

  get name(): string {
    return this.#name;
  }

  /** Call when SillyTavern has renamed the book. Its entries keep their revisions. */
  renamed(name: string): void {
    this.#name = name;
    this.#file = this.#newFile();
    const book = this.#book.peek();
    if (book) this.#book.value = { ...book, uuid: nativeBookId(name), name };
  }

  /** Call when the file is gone. One that takes its name is another file, with nothing to merge. */
  forgetFile(): void {
    this.#file = this.#newFile();
    this.#ownEdits = new OwnEdits();
  }

  /** `undefined` until the file has been read. */
  get loaded(): ReadonlySignal<Book | undefined> {
    return this.#book;
  }

  /** Reads the file if it has not been read yet. */
  async open(): Promise<ReadonlySignal<Book>> {
    if (!this.#book.peek()) await this.#queue(async () => this.#book.peek() ?? this.#read());
    return computed(() => this.#book.value as Book);
  }

  /** Catches up with the server and with SillyTavern's unsaved edits. */
  refresh(): Promise<NativeFile> {
    return this.#queue(() => this.#read());
  }

  /** Call for each `WORLDINFO_UPDATED` of this book. */
  async onSaved(file: object): Promise<void> {
    if (this.#file.isOwnSave(file)) return;
    await this.#queue(async () => {
      await this.#file.rewriteIfOvertaken(file);
      await this.#read(true);
    });
  }

  /** Runs `work` on the latest version of the file and saves the result. If it throws, nothing is written. */
  edit<Result>(work: (edit: FileEdit) => Result): Promise<Edited<Result>> {
    return this.#queue(async () => {
      const before = await this.#read();
      const edit = new FileEdit(this.name, before, this.#firstFreeUid);
      const result = work(edit);
      const after = edit.file;
      if (after !== before) this.#show(await this.#file.write(before, after));
      const [entries, { changes }] = [this.#entries, edit];
      this.#ownEdits.add(changes);
      return { result, changes, returned: edit.returned, stored: (uid) => entries.get(uid)?.stored };
    });
  }

  /** The entry as it was last read or written. */
  stored(uid: number): StoredEntry | undefined {
    return this.#entries.get(uid)?.stored;
  }

  async #read(hostHasSaved = false): Promise<NativeFile> {
    const file = await this.#file.read(hostHasSaved);
    if (file !== this.#shown) this.#keepOverwritten(file);
    this.#show(file);
    return file;
  }

  #newFile(): SyncedFile {
    return new SyncedFile(this.#name, (cached, file) => {
      const versions = versionsMissingFrom(file, cached);
      if (versions.length === 0) return;
      this.#history.addReplaced(this.#name, versions);
      notify(
        'warning',
        t`This page held another version of “${this.#name}” than its file, and now uses the file’s. Text that differed is under History or Deleted entries.`,
      );
    });
  }

  #keepOverwritten(file: NativeFile): void {
    const overwritten = this.#ownEdits.takeOverwritten(file);
    this.#history.addReplaced(this.#name, overwritten);
    if (!overwritten.some(({ hasOldText }) => hasOldText)) return;
    notify(
      'warning',
      t`A save made elsewhere put an earlier text back in “${this.#name}”. What you wrote is in the entry’s History.`,
    );
  }

  /** Unchanged entries keep their identity and their revision. */
  #show(file: NativeFile): void {
    if (isEqual(file, this.#shown)) return;
    const revision = nextRevision();
    // A file does not say when an entry was written, so only a change that this page has seen gets a time.
    const updatedAt = this.#shown ? new Date().toISOString() : '';
    const previous = this.#entries;
    this.#shown = file;
    this.#entries = new Map();
    for (const { uid, native } of rowsOf(slotsOf(file))) {
      const known = previous.get(uid);
      const isSame = known && isEqual(known.native, native);
      const stored = isSame ? known.stored : { ...editableEntry(native, uid), revision, updatedAt };
      this.#entries.set(uid, { native, stored });
      this.#firstFreeUid = Math.max(this.#firstFreeUid, uid + 1);
    }
    const entries = [...this.#entries.values()].map(({ stored }) => stored);
    const summary = nativeSummary(this.name, file);
    this.#book.value = { ...summary, entryCount: entries.length, revision, updatedAt, foreign: {}, entries };
  }
}
