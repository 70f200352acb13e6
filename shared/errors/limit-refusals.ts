import { LIMITS } from './limits';
import { msg, type Translatable } from './message';
import { Refusal } from './refusal';

/** `subject` starts the sentence, as "The upload" does. */
export function tooManyBytes(subject: Translatable, limit: number = LIMITS.fileBytes): Refusal {
  return new Refusal('too-large', msg`${subject} is larger than the limit of ${Math.round(limit / 2 ** 20)} MB.`);
}

export function tooManyEntries(): Refusal {
  const limit = LIMITS.entriesInBook.toLocaleString('en');
  return new Refusal('too-large', msg`The file holds more entries than the limit of ${limit} in a book.`);
}
