import { type Translatable, translated, verbatim } from './message';

/** An error whose words can be translated. In the page its `message` is in the user's language, and elsewhere English. */
export class TranslatableError extends Error {
  readonly translatable: Translatable;

  constructor(message: Translatable, options?: ErrorOptions) {
    super(translated(message), options);
    this.translatable = message;
  }
}

/** The message of whatever was thrown. */
export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** As `errorMessage`, for quoting in another message. */
export function translatableOf(error: unknown): Translatable {
  return error instanceof TranslatableError ? error.translatable : verbatim(errorMessage(error));
}
