import { errorMessage } from '../../../../shared/errors/error-message';
import { msg } from '../../../../shared/errors/message';
import { Refusal } from '../../../../shared/errors/refusal';
import { unreadable } from '../../../../shared/fragments/extract/unreadable';
import type { Fragment } from '../../../../shared/fragments/fragment';
import type { MediaReader, ReadOptions } from '../../../host/models/media-reader';
import { unlessAborted } from '../../../host/unless-aborted';
import type { FragmentStore } from '../fragment-store';

export interface Phase {
  readonly label: string;
  /** From 0 to 1, where that is known. */
  readonly fraction?: number;
}

export interface UploadJob {
  readonly store: FragmentStore;
  readonly file: File;
  /** The captions that a PDF's pages have been given so far, by page. They outlast a failure, since they cost money. */
  readonly captions: Map<number, string>;
  readonly signal: AbortSignal;
  onPhase(phase: Phase): void;
}

/** One way to get a file sealed. Resolves to `undefined` if the user cancels a dialog. */
export type UploadStep = (job: UploadJob) => Promise<Fragment | undefined>;

/** A failure after which `retry` goes on from where it happened, without asking the user or a service twice. */
export class RetryableError extends Error {
  readonly retry: UploadStep;

  constructor(cause: unknown, retry: UploadStep) {
    super(errorMessage(cause), { cause });
    this.retry = retry;
  }
}

/** Runs a step, and offers the same step again if it fails. A later step's own offer comes first. */
export function retryable(step: UploadStep): UploadStep {
  return (job) =>
    step(job).catch((error) => {
      throw error instanceof RetryableError ? error : new RetryableError(error, retryable(step));
    });
}

export function refusalCodeOf(error: unknown): string | undefined {
  const cause = error instanceof RetryableError ? error.cause : error;
  return cause instanceof Refusal ? cause.code : undefined;
}

export function readOptionsFor({ signal, onPhase }: UploadJob, label: string): ReadOptions {
  onPhase({ label });
  return { signal, onProgress: (fraction) => onPhase({ label, fraction }) };
}

/** Has a service put a picture or a recording into words. */
export async function readWith(reader: MediaReader, media: Blob, options: ReadOptions): Promise<string> {
  // Not every service can be stopped, and the next file should not wait for one that was cancelled.
  const text = await unlessAborted(reader.read(media, options), options.signal).catch((error) => {
    throw unreadable('needsText', msg`It could not be read by ${reader.name}: ${errorMessage(error)}`);
  });
  if (text.trim() === '') throw unreadable('needsText', msg`No words came back from ${reader.name}.`);
  return text;
}
