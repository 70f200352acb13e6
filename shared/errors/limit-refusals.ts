import { LIMITS } from './limits';
import { Refusal } from './refusal';

/** `subject` starts the sentence, as "The upload" does. */
export function tooManyBytes(subject: string, limit: number = LIMITS.fileBytes): Refusal {
  return new Refusal('too-large', `${subject} is larger than the limit of ${Math.round(limit / 2 ** 20)} MB.`);
}

export function tooManyEntries(): Refusal {
  const limit = LIMITS.entriesInBook.toLocaleString('en');
  return new Refusal('too-large', `The file holds more entries than the limit of ${limit} in a book.`);
}
