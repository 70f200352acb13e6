import pRetry from 'p-retry';
import { sessionEnded, unreachable } from '../../../shared/contract/no-answer';
import { msg, type Translatable } from '../../../shared/errors/message';
import { Refusal } from '../../../shared/errors/refusal';
import type { Backoff } from '../../host/backoff';
import { FileRequestError } from '../../host/files';
import { TermEnded } from '../server-files/terms';

/** `retrying`: the server did not take a write, which stays unanswered until it does. */
export type SaveState =
  { readonly kind: 'saved' | 'saving' } | { readonly kind: 'retrying'; readonly message: Translatable };

export const UPLOAD_BACKOFF: Backoff = { minTimeout: 100, maxTimeout: 5_000 };
/** SillyTavern answers 500 when its disk is full. Retrying for ever would hold up the delete that makes room. */
const MAX_SERVER_ERRORS = 20;

const isTemporary = ({ status }: FileRequestError) => !status || status >= 500 || status === 408 || status === 429;

/** What the user is told of a failed request. */
export function refusalFor({ status, translatable }: FileRequestError): Refusal {
  if (status === 401 || status === 403) return sessionEnded();
  if (status === 413) {
    return new Refusal(
      'too-large',
      msg`A proxy before SillyTavern refused an upload as too large. It must allow 6 MB.`,
    );
  }
  if (status === 500) {
    const failed = msg`SillyTavern could not read or write the library's files. Its disk may be full or read-only.`;
    return new Refusal('unavailable', msg`${failed} Its console has the cause.`, { code: 'files-failed' });
  }
  return unreachable(msg`${translatable} Check that it is running.`);
}

interface RetryOptions {
  readonly backoff: Backoff;
  readonly signal: AbortSignal;
  readonly onRetry: (message: Translatable) => void;
}

/** Repeats an attempt for as long as the server is out of reach or another page gets in first. */
export async function untilStored<Result>(attempt: () => Promise<Result>, options: RetryOptions): Promise<Result> {
  let serverErrors = 0;
  function shouldRetry({ error }: { error: unknown }): boolean {
    if (!(error instanceof FileRequestError)) return error instanceof TermEnded;
    if (!isTemporary(error) || (error.status === 500 && ++serverErrors >= MAX_SERVER_ERRORS)) return false;
    options.onRetry(refusalFor(error).translatable);
    return true;
  }
  // The random delay is what lets one of two pages finish when each keeps ending the other's term.
  return pRetry(attempt, {
    ...options.backoff,
    retries: Infinity,
    randomize: true,
    shouldRetry,
    signal: options.signal,
  });
}
