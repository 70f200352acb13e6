import { useEffect, useRef, useState } from 'preact/hooks';
import type { FileReport } from '../../../shared/contract/subjects/import-export-routes';
import { type MessageValue, translated } from '../../../shared/errors/message';
import { FORMAT_NAMES } from '../../../shared/formats/format';
import type { App } from '../../app';
import { hasLostFocus } from '../../host/page/keep-focus';
import { t } from '../../host/translate';
import { nameCheck, unusedName } from '../../library/taken-names';
import { Button } from '../../ui/controls/button';
import { SwitchField } from '../../ui/controls/fields';
import { prompt } from '../../ui/dialogs/ask';
import { Badge } from '../../ui/display/badge';
import { ErrorNotice, Notice } from '../../ui/display/notice';
import { useTask } from '../../ui/hooks/use-task';
import { JobProgress } from '../../ui/jobs/job-progress';
import { entriesLabel } from '../../ui/wording/labels';
import { DiffCounts, DiffView } from './diff-view';
import { DormantSettings } from './dormant-settings';
import type { ImportJob, JobState } from './import-job';
import { ReadingField, ReadingOffer } from './reading-choice';
import { ReportLines, reportLines } from './report-lines';
import { UseInChat } from './use-in-chat';
import './import-export.css';

interface JobProps {
  readonly app: App;
  readonly job: ImportJob;
  close(): void;
}

export function ImportJobCard(props: JobProps) {
  const card = useRef<HTMLElement>(null);
  // Each stage replaces the card's buttons, and the one that was pressed takes the focus with it.
  useEffect(() => {
    if (hasLostFocus()) card.current?.focus({ preventScroll: true });
  }, [props.job.state.value.stage]);
  return (
    <section ref={card} tabIndex={-1} class="rf-card rf-stack rf-import-job" aria-label={props.job.file.name}>
      <h3>{props.job.file.name}</h3>
      <JobBody {...props} />
    </section>
  );
}

function JobBody(props: JobProps) {
  const { job } = props;
  const state = job.state.value;
  switch (state.stage) {
    case 'working':
      return (
        <JobProgress
          label={t`Reading ${job.file.name}`}
          status={state.status}
          isCancelling={state.isCancelling ?? false}
          onCancel={() => job.cancel()}
        />
      );
    case 'cancelled':
      return <p role="status">{t`Cancelled. Nothing was changed.`}</p>;
    case 'failed':
      return <ErrorNotice error={state.message} onRetry={state.canRetry ? () => job.retry() : undefined} />;
    case 'choosing':
      return <UpdateChoice {...props} {...state} />;
    case 'undone':
      return <p role="status">{t`The update was undone.`}</p>;
    default:
      return <ImportResult {...props} {...state} />;
  }
}

function UpdateChoice(props: JobProps & Extract<JobState, { stage: 'choosing' }>) {
  const { app, job, book, followed, comparisons } = props;
  const [readAs, setReadAs] = useState(followed);
  const { diff, report } = comparisons[readAs];
  const [keepMissing, setKeepMissing] = useState(false);
  const { added, changed, removed } = diff.counts;
  const differs = added + changed + removed > 0;
  const importCopy = async () => {
    const books = app.library.books.peek();
    const initial = unusedName(t`${book.name} (copy)`, books);
    const check = nameCheck('book', books);
    const name = await prompt({ title: t`Import as a new book`, label: t`Name`, initial, check, action: t`Import` });
    if (name) await job.importAs(name);
  };
  return (
    <>
      <p role="status">
        {differs
          ? t`This file differs from “${book.name}” in your library. Nothing has been changed yet.`
          : t`“${book.name}” is already in your library, with the same entries.`}
      </p>
      {differs && <DiffView diff={diff} />}
      <ReadingField report={report} followed={followed} onChoose={setReadAs} />
      <Warnings report={report} />
      {removed > 0 && (
        <SwitchField
          label={t`Keep the entries that the file lacks`}
          hint={t`Otherwise they go to the trash.`}
          value={keepMissing}
          onChange={setKeepMissing}
        />
      )}
      <div class="rf-actions">
        <Button onClick={importCopy}>{t`Import as a new book`}</Button>
        {differs ? (
          <Button
            variant="primary"
            onClick={() => job.update(book, keepMissing, readAs === followed ? undefined : readAs)}
          >{t`Update the book`}</Button>
        ) : (
          <UseInChat app={app} book={book} />
        )}
      </div>
    </>
  );
}

function ImportResult(props: JobProps & Extract<JobState, { stage: 'imported' | 'updated' }>) {
  const { app, job, close, report } = props;
  const update = props.stage === 'updated' ? props : undefined;
  const counts = update?.counts;
  const undoing = useTask();
  const book = app.library.books.value.find(({ uuid }) => uuid === report.uuid);
  // A newer plugin may read a format that this page has no name for.
  const format = translated((FORMAT_NAMES as Readonly<Record<string, MessageValue>>)[report.format] ?? report.format);
  const open = () => {
    close();
    app.windowLocation.value = { tab: 'books', book: report.uuid };
  };
  return (
    <>
      <div class="rf-row" role="status">
        <span>
          {counts ? t`Updated “${report.name}”.` : t`Imported “${report.name}”: ${entriesLabel(report.entryCount)}.`}
        </span>
        {counts ? <DiffCounts counts={counts} /> : <Badge>{format}</Badge>}
      </div>
      <Warnings report={report} />
      {book && !update && <ReadingOffer report={report} onChoose={(reading) => job.readAgain(book, reading)} />}
      {book && <DormantSettings backend={app.backend} book={book} />}
      <ErrorNotice error={undoing.error} />
      {book && (
        <div class="rf-actions">
          {update && (
            <Button icon="fa-rotate-left" busy={undoing.busy} onClick={() => undoing.run(update.undo)}>
              {t`Undo`}
            </Button>
          )}
          <Button onClick={open}>{t`Open the book`}</Button>
          <UseInChat app={app} book={book} />
        </div>
      )}
    </>
  );
}

function Warnings({ report }: { report: FileReport }) {
  const { cannotFire } = report;
  const warnings = reportLines(report, 'warnings');
  const notes = cannotFire ? warnings.slice(1) : warnings;
  return (
    <>
      {cannotFire && <Notice tone="warning">{warnings[0]}</Notice>}
      <ReportLines summary={t`Notes on this file (${notes.length})`} lines={notes} />
    </>
  );
}
