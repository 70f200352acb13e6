import { signal } from '@preact/signals';
import { debounce, groupBy, uniqBy } from 'lodash-es';
import { checkBook } from '../../../../shared/checkup/check-book';
import type { Finding } from '../../../../shared/checkup/finding';
import type { IndexedBook } from '../../../../shared/engine/indexed-book';
import type { Pause } from '../../../../shared/engine/time-slices';
import { errorMessage } from '../../../../shared/errors/error-message';
import { translatedList } from '../../../../shared/errors/message';
import { coalesce } from '../../../backend/coalesce';
import { isLastingRefusal } from '../../../backend/transport';
import { isForgiving, keyMatching } from '../../../generation/plan/key-matching';
import { characterFilterChoices } from '../../../host/chat/characters';
import { hasMacro } from '../../../host/chat/macros';
import { loadWorldInfoModules } from '../../../host/lore/world-info-modules';
import { expectedBudget, worldInfoSettings } from '../../../host/lore/world-info-settings';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { checkupPatternRunner } from '../../../patterns/checkup-runner';
import { backgroundPause } from './background-pause';
import type { CheckedBook, Undo } from './checked-book';

const RECHECK_DELAY_MS = 300;

export interface Report {
  readonly book: IndexedBook;
  readonly findings: readonly Finding[];
  /** Each entry's findings, worst first. */
  readonly byUid: Readonly<Record<number, readonly Finding[] | undefined>>;
}

/** A fix that has been applied and can be undone. */
export interface AppliedFix {
  readonly label: string;
  readonly uids: readonly number[];
  readonly undo: Undo;
}

/** One book's check-up: its findings, kept up to date while a view shows them, and the fixes that can be undone. */
export class Checkup {
  readonly report = signal<Report | undefined>(undefined);
  readonly error = signal<string | undefined>(undefined);
  /** The applied fixes, latest first. */
  readonly fixed = signal<readonly AppliedFix[]>([]);
  readonly #openBook: () => CheckedBook;
  readonly #findPattern = checkupPatternRunner();
  readonly #checking = coalesce(() => this.#check());
  #session: { readonly checkedBook: CheckedBook; readonly end: AbortController; readonly pause: Pause } | undefined;
  #viewers = 0;

  constructor(openBook: () => CheckedBook) {
    this.#openBook = openBook;
  }

  /** Registers a view of the findings. Call the returned function when the view goes away. */
  show(): () => void {
    if (this.#viewers++ === 0) this.#begin();
    return () => {
      if (--this.#viewers > 0) return;
      this.#session?.end.abort();
      this.#session = undefined;
      this.report.value = undefined;
    };
  }

  /** Runs the check-up again. It never rejects: a failure goes to `error`. */
  checkAgain(): Promise<void> {
    return this.#checking();
  }

  /** Applies the fixes of these findings as one undoable step. */
  async fix(findings: readonly Finding[]): Promise<void> {
    const fixes = findings.flatMap(({ fix }) => fix ?? []);
    const book = this.report.peek()?.book;
    if (!book || !this.#session) return;
    const changes = uniqBy(
      fixes.flatMap((fix) => fix.changes),
      'uid',
    );
    try {
      const undo = await this.#session.checkedBook.change(changes);
      const label = translatedList([...new Set(fixes.map((fix) => fix.label))]);
      this.fixed.value = [{ label, uids: changes.map(({ uid }) => uid), undo }, ...this.fixed.peek()];
    } finally {
      await this.checkAgain();
    }
  }

  /** A fix whose undo is refused leaves the list too, as it would block every earlier one. */
  async undo(fixed: AppliedFix): Promise<void> {
    await fixed.undo().catch((error) => {
      if (!isLastingRefusal(error)) throw error;
      notify('warning', t`“${fixed.label}” was not undone. ${error.message}`);
    });
    this.fixed.value = this.fixed.peek().filter((other) => other !== fixed);
    await this.checkAgain();
  }

  #begin(): void {
    const end = new AbortController();
    this.#session = { checkedBook: this.#openBook(), end, pause: backgroundPause(end.signal) };
    this.#session.checkedBook.watch(debounce(this.#checking, RECHECK_DELAY_MS), end.signal);
    void this.checkAgain();
  }

  async #check(): Promise<void> {
    if (!this.#session) return;
    const { checkedBook, end, pause } = this.#session;
    try {
      await loadWorldInfoModules();
      const book = await checkedBook.read(pause);
      const user = { settings: worldInfoSettings(), budget: expectedBudget(), characters: characterFilterChoices() };
      const forgiving = isForgiving(keyMatching().peek(), book.label.id);
      const findings = await checkBook(book, {
        ...user,
        forgiving,
        hasMacro,
        findPattern: this.#findPattern,
        pause,
        t,
      });
      end.signal.throwIfAborted();
      this.report.value = { book, findings, byUid: groupBy(findings, 'uid') };
      this.error.value = undefined;
    } catch (error) {
      if (!end.signal.aborted) this.error.value = errorMessage(error);
    }
  }
}
