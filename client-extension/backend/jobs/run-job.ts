import type { JobStage } from '../../../shared/contract/jobs';
import { cancellation } from '../../../shared/errors/cancellation';
import type { Backend } from '../backend';
import type { CallOptions } from '../transport';

export interface JobStatus {
  readonly stage: JobStage | 'uploading';
  /** From 0 to 1, where that is known. */
  readonly fraction: number | null;
}

export interface JobOptions {
  /** Aborting it asks the core to stop. */
  readonly cancel: AbortSignal;
  /** Whether the call sends a file, whose transfer is then reported too. */
  readonly uploads?: boolean;
  onStatus(status: JobStatus): void;
}

export type JobBackend = Pick<Backend, 'newJob' | 'on'>;

/**
 * Makes a call of the core as a job that reports its progress. Once cancelled, it rejects with a refusal that
 * `isCancellation` recognises, unless the core had already stored it: then it resolves as usual.
 */
export async function runJob<Result>(
  backend: JobBackend,
  { cancel, uploads, onStatus }: JobOptions,
  call: (options: CallOptions) => Promise<Result>,
): Promise<Result> {
  if (cancel.aborted) throw cancellation();
  const job = backend.newJob();
  const running = new AbortController();
  const transfer = new AbortController();
  let isUploading = false;
  // Only half a file can be taken back by dropping the connection. After that, the core's answer tells the outcome.
  const stopUpload = () => cancel.aborted && isUploading && transfer.abort(cancellation());

  function onProgress(fraction: number): void {
    isUploading = fraction < 1;
    onStatus(isUploading ? { stage: 'uploading', fraction } : { stage: 'reading', fraction: null });
    stopUpload();
  }

  function onCancel(): void {
    job.cancel();
    stopUpload();
  }

  cancel.addEventListener('abort', onCancel);
  backend.on(
    'job.progress',
    (progress) => progress.jobId === job.id && !isUploading && onStatus(progress),
    running.signal,
  );
  try {
    return await call({ jobId: job.id, signal: transfer.signal, ...(uploads && { onProgress }) });
  } finally {
    cancel.removeEventListener('abort', onCancel);
    running.abort();
    job.dispose();
  }
}
