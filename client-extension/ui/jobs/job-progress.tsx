import type { JobStatus } from '../../backend/jobs/run-job';
import { t } from '../../host/translate';
import { Button } from '../controls/button';
import { ProgressBar } from '../display/progress-bar';
import { stageLabel } from './stage-label';

interface JobProgressProps {
  /** The job's name for screen readers. */
  readonly label: string;
  /** Missing while the job waits for its turn. */
  readonly status: JobStatus | undefined;
  readonly isCancelling: boolean;
  onCancel(): void;
}

/** A long job's stage and progress bar, with its Cancel button. */
export function JobProgress({ label, status, isCancelling, onCancel }: JobProgressProps) {
  const stage = status ? stageLabel(status.stage) : t`Waiting`;
  return (
    <div class="rf-stack">
      <div class="rf-row">
        <p class="rf-grow" role="status">{`${isCancelling ? t`Cancelling` : stage}…`}</p>
        <Button disabled={isCancelling} onClick={onCancel}>{t`Cancel`}</Button>
      </div>
      <ProgressBar label={label} value={isCancelling ? undefined : (status?.fraction ?? undefined)} />
    </div>
  );
}
