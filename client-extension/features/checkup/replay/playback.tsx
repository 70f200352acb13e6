import { type ReadonlySignal, useSignal } from '@preact/signals';
import type { OnProgress } from '../../../../shared/checkup/replay/scan-replies';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { ErrorNotice } from '../../../ui/display/notice';
import { ProgressBar } from '../../../ui/display/progress-bar';
import { type Task, useTask } from '../../../ui/hooks/use-task';

type Progress = { readonly done: number; readonly total: number } | undefined;

export interface Playback {
  readonly task: Task;
  readonly progress: ReadonlySignal<Progress>;
  start(work: (signal: AbortSignal, onProgress: OnProgress) => Promise<void>): void;
}

/** Progress is rendered in this many steps, since rendering it for every reply would cost more than the scans. */
const PROGRESS_STEPS = 100;

/** The state of a running replay. The replay is cancelled when the component unmounts. */
export function usePlayback(): Playback {
  const task = useTask();
  const progress = useSignal<Progress>(undefined);
  const onProgress: OnProgress = (done, total) => {
    if (done % Math.ceil(total / PROGRESS_STEPS) === 0) progress.value = { done, total };
  };
  return {
    task,
    progress,
    start(work) {
      progress.value = undefined;
      void task.run((signal) => work(signal, onProgress));
    },
  };
}

/** The replay's button and progress bar. One button both starts and cancels, so that it keeps the keyboard focus. */
export function PlaybackControl(props: { playback: Playback; label: string; primary?: boolean; onStart(): void }) {
  const { task, progress } = props.playback;
  const { done, total } = progress.value ?? {};
  return (
    <>
      <div class="rf-row">
        <Button
          variant={props.primary && !task.busy ? 'primary' : 'plain'}
          icon={task.busy ? 'fa-stop' : 'fa-play'}
          onClick={task.busy ? task.cancel : props.onStart}
        >
          {task.busy ? t`Cancel` : props.label}
        </Button>
        {task.busy && (
          <div class="rf-grow">
            <span class="rf-hint">{done && total ? t`Reply ${done} of ${total}` : t`Reading the books…`}</span>
            <ProgressBar label={t`Replies replayed`} value={done} max={total} />
          </div>
        )}
      </div>
      <ErrorNotice error={task.error} />
    </>
  );
}
