import { signal } from '@preact/signals';
import { type JobBackend, type JobStatus, runJob } from '../../backend/jobs/run-job';
import type { CallOptions } from '../../backend/transport';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { type Dialog, openDialog } from '../dialogs/dialog';
import { JobProgress } from './job-progress';

const SHOW_AFTER_MS = 700;

interface JobDialogOptions {
  readonly title: string;
  readonly uploads?: boolean;
}

/**
 * Runs a job, and shows its progress and a Cancel button if it turns out to be long. Closing the dialog leaves the job
 * running. `runJob` says how it ends.
 */
export async function withJobDialog<Result>(
  backend: JobBackend,
  { title, uploads }: JobDialogOptions,
  call: (options: CallOptions) => Promise<Result>,
): Promise<Result> {
  const status = signal<JobStatus | undefined>(undefined);
  const isCancelling = signal(false);
  const cancelling = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let dialog: Dialog | undefined;

  function onCancel(): void {
    isCancelling.value = true;
    cancelling.abort();
  }

  const Content = () => (
    <div class="rf-stack">
      <JobProgress label={title} status={status.value} isCancelling={isCancelling.value} onCancel={onCancel} />
      <p class="rf-hint">{t`If you close this, it goes on in the background.`}</p>
    </div>
  );

  function show(): void {
    dialog = openDialog({ title, size: 'small', content: () => <Content /> });
  }

  function onStatus(latest: JobStatus): void {
    status.value = latest;
    // Timed from the first report, so that a slow connection does not put a dialog over each small edit.
    timer ??= setTimeout(show, SHOW_AFTER_MS);
  }

  try {
    const result = await runJob(backend, { cancel: cancelling.signal, uploads, onStatus }, call);
    if (isCancelling.peek()) notify('info', t`It was too late to cancel, so this was done: ${title}`);
    return result;
  } finally {
    clearTimeout(timer);
    dialog?.close();
    // SillyTavern moves the focus back once its popup has gone, which must not undo what the caller does next.
    await dialog?.closed;
  }
}
