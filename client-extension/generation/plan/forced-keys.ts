import { refOf } from '../../../shared/engine/indexed-book';
import { normalizeSpelling } from '../../../shared/engine/keys/words';
import type { ActiveBook, ExternalActivation } from '../../../shared/engine/scan-input';
import type { Message } from '../../../shared/lore/message';
import { readRecord } from '../../../shared/record/record';

const normalizeKey = (key: string): string => normalizeSpelling(key).trim().toLowerCase();

/** Forced activations for the enabled entries that have this key, in any letter case. */
export function entriesWithKey(books: readonly ActiveBook[], key: string): ExternalActivation[] {
  const wanted = normalizeKey(key);
  return books
    .flatMap(({ book }) => book.candidates())
    .filter(({ entry }) => entry.enabled && entry.key.some((own) => normalizeKey(own) === wanted))
    .map((candidate) => ({ ...refOf(candidate), reason: 'forced' }));
}

/** The entries that were forced into a reply. They are forced again in a swipe or a continue of it. */
export function forcedInto(reply: Message | undefined): ExternalActivation[] {
  return (readRecord(reply)?.entries ?? []).flatMap(({ book, uid, cause }) =>
    book !== undefined && cause?.reason === 'forced' ? { book, uid, reason: 'forced' } : [],
  );
}
