// A caller that adds `?jobId=` to any request can follow its progress, and cancel it.

export const MAX_JOB_ID_LENGTH = 200;

/**
 * `POST` here, below `ROUTE_PREFIX`, to cancel a job. The plugin answers at once, while the core is still busy. The job's
 * own answer tells the outcome: the refusal `cancelled`, or its result if it had already been stored.
 */
export const CANCEL_JOB_PATH = '/jobs/:jobId/cancel';

/** The code of the 413 that answers a job for which the core had too little memory. */
export const OUT_OF_MEMORY = 'out-of-memory';

/** The code of the 503 that answers a request whose worker died. A write may have been stored. */
export const INTERRUPTED = 'interrupted';

/** A content type for JSON that SillyTavern's own parser leaves alone, so that a large body does not stall it. */
export const UNPARSED_JSON = 'application/vnd.roleforge+json';

export type JobStage = 'reading' | 'checking' | 'storing' | 'indexing' | 'writing';

export interface JobProgress {
  readonly jobId: string;
  readonly stage: JobStage;
  /** How much of the stage is done, from 0 to 1, where that is known. */
  readonly fraction: number | null;
}

export interface JobEvents {
  /** Unlike every other event, this tells of work that is not stored yet. */
  'job.progress': JobProgress;
}
