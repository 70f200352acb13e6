import type { Translatable } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { FRAGMENT_REFUSALS } from '../refusal-codes';

/** The refusal for an upload that cannot be read. `message` must never quote the file, whose text is sealed. */
export function unreadable(cause: keyof typeof FRAGMENT_REFUSALS, message: Translatable): Refusal {
  return new Refusal('unreadable', message, { code: FRAGMENT_REFUSALS[cause] });
}
