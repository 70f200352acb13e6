import { signal } from '@preact/signals';
import pLimit from 'p-limit';
import type { Input, Output, Route } from '../../../shared/contract/route';
import { routes } from '../../../shared/contract/routes';
import type { BookDiff, FileReport, ImportReport } from '../../../shared/contract/subjects/import-export-routes';
import { isCancellation } from '../../../shared/errors/cancellation';
import { errorMessage } from '../../../shared/errors/error-message';
import { LIMITS } from '../../../shared/errors/limits';
import { Refusal } from '../../../shared/errors/refusal';
import { otherReading, type Reading } from '../../../shared/formats/format';
import type { BookSummary } from '../../../shared/lore/book';
import { type JobStatus, runJob } from '../../backend/jobs/run-job';
import { UnknownOutcome } from '../../backend/transport';
import { t } from '../../host/translate';
import type { Services } from '../../library/edits/book-edits';
import { offerUndo } from './offer-undo';

interface Comparison {
  readonly diff: BookDiff;
  readonly report: FileReport;
}

export type JobState = Readonly<
  | { stage: 'working'; status?: JobStatus; isCancelling?: true }
  | { stage: 'cancelled' }
  /** `canRetry` is true when the fault is not the file's, so that another try may succeed. */
  | { stage: 'failed'; message: string; canRetry: boolean }
  /** The library already has a book that the file may be a version of. `followed` is that book's reading. */
  | { stage: 'choosing'; book: BookSummary; followed: Reading; comparisons: Readonly<Record<Reading, Comparison>> }
  | { stage: 'imported'; report: ImportReport }
  /** `undo` rejects, and leaves the state as it is, where the update cannot be undone. */
  | { stage: 'updated'; report: ImportReport; counts: BookDiff['counts']; undo(): Promise<void> }
  | { stage: 'undone' }
>;

function failure(error: unknown): JobState {
  if (isCancellation(error)) return { stage: 'cancelled' };
  const canRetry = error instanceof Refusal && (error.kind === 'unavailable' || error.kind === 'conflict');
  return { stage: 'failed', message: errorMessage(error), canRetry };
}

/** Files are imported one at a time, which bounds the server's memory and lets each be compared with the one before. */
const oneAtATime = pLimit(1);

/** The import of one file, from upload to result. It keeps running when its dialog is closed. */
export class ImportJob {
  readonly state = signal<JobState>({ stage: 'working' });
  readonly file: File;
  readonly #app: Services;
  readonly #against: string | undefined;
  #unanswered: (() => Promise<JobState>) | undefined;
  #cancelling = new AbortController();

  /** `against` is the uuid of the book to update, if the user has chosen one. */
  constructor(app: Services, file: File, against?: string) {
    this.#app = app;
    this.file = file;
    this.#against = against;
  }

  start(): Promise<void> {
    return this.#run(async () => {
      if (this.file.size > LIMITS.fileBytes) {
        throw new Error(t`This file is larger than ${LIMITS.fileBytes / 2 ** 20} MB, the limit for a lorebook.`);
      }
      if (this.#app.library.books.peek().length === 0) return this.#import();
      const { existing, ...report } = await this.#preview(this.#against);
      return existing?.book.link === null
        ? this.#choices(existing.book, { diff: existing.diff, report })
        : this.#import();
    });
  }

  /** After a lost answer, repeats the very same request, so that it runs once. After any other failure, starts over. */
  retry(): Promise<void> {
    return this.#unanswered ? this.#run(this.#unanswered) : this.start();
  }

  cancel(): void {
    this.state.value = { stage: 'working', isCancelling: true };
    this.#cancelling.abort();
  }

  /** A new book behaves as in its own program, however the book that has its name is read. */
  importAs(name: string): Promise<void> {
    return this.#run(() => this.#import(name));
  }

  /** Reads the file into the book that was just made from it, the other way. */
  readAgain(book: BookSummary, readAs: Reading): Promise<void> {
    return this.#run(async () => ({ stage: 'imported', report: await this.#update(book, true, readAs) }));
  }

  /** `readAs` is given only if the user chose to change the book's reading. */
  update(book: BookSummary, keepMissing: boolean, readAs?: Reading): Promise<void> {
    return this.#run(async () => {
      const { counts, stepId, ...report } = await this.#update(book, keepMissing, readAs);
      const undoStep = offerUndo(this.#app, book, { stepId, label: t`Updated from ${this.file.name}` });
      const undo = async () => {
        await undoStep();
        this.state.value = { stage: 'undone' };
      };
      return { stage: 'updated', report, counts, undo };
    });
  }

  #preview(against: string | undefined, readAs?: Reading) {
    return this.#upload(routes.previewImport, {
      query: { filename: this.file.name, against, readAs },
      body: this.file,
    });
  }

  /** Compares the book with the file's other reading too, so that the user can switch between them without waiting. */
  async #choices(book: BookSummary, kept: Comparison): Promise<JobState> {
    const { readAs: followed, differences } = kept.report;
    const comparisons = { home: kept, sillytavern: kept };
    if (differences.length > 0) {
      const other = otherReading(followed);
      const { existing, ...report } = await this.#preview(book.uuid, other);
      if (existing) comparisons[other] = { diff: existing.diff, report };
    }
    return { stage: 'choosing', book, followed, comparisons };
  }

  #update({ uuid, revision }: BookSummary, keepMissing: boolean, readAs: Reading | undefined) {
    const query = { filename: this.file.name, keepMissing, baseRevision: revision, readAs };
    return this.#upload(routes.updateFromFile, { params: { uuid }, query, body: this.file });
  }

  async #import(name?: string): Promise<JobState> {
    const input = { query: { filename: this.file.name, name }, body: this.file };
    return { stage: 'imported', report: await this.#upload(routes.importBook, input) };
  }

  #upload<R extends Route>(route: R, input: Input<R>): Promise<Output<R>> {
    const { backend } = this.#app;
    const cancel = this.#cancelling.signal;
    const onStatus = (status: JobStatus) => {
      if (!cancel.aborted) this.state.value = { stage: 'working', status };
    };
    return runJob(backend, { cancel, uploads: true, onStatus }, (job) => backend.call(route, input, job));
  }

  #run(step: () => Promise<JobState>): Promise<void> {
    this.state.value = { stage: 'working' };
    this.#cancelling = new AbortController();
    return oneAtATime(async () => {
      this.state.value = await step().catch((error) => {
        this.#unanswered = error instanceof UnknownOutcome ? step : undefined;
        return failure(error);
      });
    });
  }
}
