import { errorMessage } from '../../../shared/errors/error-message';
import { t } from '../translate';

export type ModelErrorKind = 'not-connected' | 'rate-limit' | 'timeout' | 'empty' | 'cut-off' | 'failed';

/** A failed model call. Its message is written for the user. */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  readonly kind: ModelErrorKind;

  constructor(kind: ModelErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

/** SillyTavern passes on the provider's message but not always its status, so a rate limit is recognised by its text. */
export function toModelError(error: unknown): ModelError {
  const reason = errorMessage(error instanceof Error && error.cause ? error.cause : error).slice(0, 300);
  if (/\b429\b|too.?many.?(?:requests|prompts)|rate.?limit|quota|exhausted|concurrent generation/i.test(reason)) {
    return new ModelError('rate-limit', t`The model's rate limit or quota is used up (${reason}). Try again later.`);
  }
  return new ModelError('failed', t`The model could not be asked: ${reason}`);
}
