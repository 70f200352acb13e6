import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import type { ImportJob } from './import-job';

/** Call when a job's dialog closes. If the job is still working, a toast will show its result. */
export function toastOutcome({ state, file }: Pick<ImportJob, 'state' | 'file'>): void {
  if (state.peek().stage !== 'working') return;
  const stop = state.subscribe((now) => {
    if (now.stage === 'working') return;
    stop();
    if (now.stage === 'failed') notify('error', `${file.name}: ${now.message}`);
    else if (now.stage === 'cancelled') notify('info', t`${file.name} was not imported.`);
    else if (now.stage !== 'choosing') notify('success', t`${file.name} is in the library.`);
    else notify('warning', t`${file.name} has not changed “${now.book.name}”. Pick it again to choose what to do.`);
  });
}
