import { errorMessage } from '../../../shared/errors/error-message';
import { t } from '../translate';

export type ModelErrorKind = 'not-connected' | 'rate-limit' | 'timeout' | 'empty' | 'failed';

/** Its message is for the user. */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  readonly fault: ModelErrorKind;

  constructor(fault: ModelErrorKind, message: string) {
    super(message);
    this.fault = fault;
  }
}

/** SillyTavern passes on the provider's words but seldom its status, so a rate limit is known by those. */
export function toModelError(error: unknown): ModelError {
  const words = errorMessage(error instanceof Error && error.cause ? error.cause : error).slice(0, 300);
  if (/\b429\b|too many requests|rate.?limit|quota|resource.exhausted/i.test(words)) {
    return new ModelError('rate-limit', t`The model's rate limit or quota is used up (${words}). Try again later.`);
  }
  return new ModelError('failed', t`The model could not be asked: ${words}`);
}
