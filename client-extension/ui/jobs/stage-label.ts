import type { JobStatus } from '../../backend/jobs/run-job';
import { t } from '../../host/translate';

export function stageLabel(stage: JobStatus['stage']): string {
  return {
    uploading: t`Uploading`,
    reading: t`Reading`,
    checking: t`Checking`,
    storing: t`Storing`,
    indexing: t`Indexing for search`,
    writing: t`Writing the file`,
  }[stage];
}
