import { signal } from '@preact/signals';
import { debounce, groupBy, uniqBy } from 'lodash-es';
import { checkBook } from '../../../../shared/checkup/check-book';
import type { Finding } from '../../../../shared/checkup/finding';
import type { IndexedBook } from '../../../../shared/engine/indexed-book';
import type { Pause } from '../../../../shared/engine/time-slices';
import { errorMessage } from '../../../../shared/errors/error-message';
import { coalesce } from '../../../backend/coalesce';
import { expectedBudget, worldInfoSettings } from '../../../host/lore/scan-text';
import { loadWorldInfoModules } from '../../../host/lore/world-info-modules';
import { t } from '../../../host/translate';
import { patternPort } from '../pattern-port';
import { backgroundPause } from './background-pause';
import type { CheckedBook, Undo } from './checked-book';

const SETTLE_MS = 300;

export interface Report {
  readonly book: IndexedBook;
  readonly findings: readonly Finding[];
  /** Each entry's, the worst first. */
  readonly byUid: Readonly<Record<number, readonly Finding[] | undefined>>;
}

/** A fix that has been carried out. */
export interface Fixed {
  readonly label: string;
  readonly uids: readonly number[];
  readonly undo: Undo;
}

/** The findings on one book, kept current for as long as something shows them, and the fixes that can be undone. */
export class Checkup {
  readonly report = signal<Report | undefined>(undefined);
  readonly error = signal<string | undefined>(undefined);
  /** The latest first. */
  readonly fixed = signal<readonly Fixed[]>([]);
  readonly #admit: () => CheckedBook;
  readonly #findPattern = patternPort();
  readonly #checking = coalesce(() => this.#check());
  #visit: { readonly checkedBook: CheckedBook; readonly end: AbortController; readonly pause: Pause } | undefined;
  #viewers = 0;

  constructor(admit: () => CheckedBook) {
    this.#admit = admit;
  }

  /** Call what it gives when the findings are no longer shown. */
  show(): () => void {
    if (this.#viewers++ === 0) this.#begin();
    return () => {
      if (--this.#viewers > 0) return;
      this.#visit?.end.abort();
      this.#visit = undefined;
      this.report.value = undefined;
    };
  }

  /** Never rejects. */
  checkAgain(): Promise<void> {
    return this.#checking();
  }

  /** Carries out the fixes of these findings as one step. */
  async fix(findings: readonly Finding[]): Promise<void> {
    const fixes = findings.flatMap(({ fix }) => fix ?? []);
    const book = this.report.peek()?.book;
    if (!book || !this.#visit) return;
    const changes = uniqBy(
      fixes.flatMap((fix) => fix.changes),
      'uid',
    );
    try {
      const undo = await this.#visit.checkedBook.change(changes, book);
      const label = [...new Set(fixes.map((fix) => fix.label))].join(', ');
      this.fixed.value = [{ label, uids: changes.map(({ uid }) => uid), undo }, ...this.fixed.peek()];
    } finally {
      await this.checkAgain();
    }
  }

  async undo(fixed: Fixed): Promise<void> {
    await fixed.undo();
    this.fixed.value = this.fixed.peek().filter((other) => other !== fixed);
    await this.checkAgain();
  }

  #begin(): void {
    const end = new AbortController();
    this.#visit = { checkedBook: this.#admit(), end, pause: backgroundPause(end.signal) };
    this.#visit.checkedBook.watch(debounce(this.#checking, SETTLE_MS), end.signal);
    void this.checkAgain();
  }

  async #check(): Promise<void> {
    if (!this.#visit) return;
    const { checkedBook, end, pause } = this.#visit;
    try {
      await loadWorldInfoModules();
      const book = await checkedBook.read(pause);
      const user = { settings: worldInfoSettings(), budget: expectedBudget() };
      const findings = await checkBook(book, { ...user, findPattern: this.#findPattern, pause, t });
      end.signal.throwIfAborted();
      this.report.value = { book, findings, byUid: groupBy(findings, 'uid') };
      this.error.value = undefined;
    } catch (error) {
      if (!end.signal.aborted) this.error.value = errorMessage(error);
    }
  }
}
