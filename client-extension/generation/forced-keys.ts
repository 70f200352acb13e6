import { refOf } from '../../shared/engine/indexed-book';
import { normalizeSpelling } from '../../shared/engine/keys/words';
import type { ActiveBook, ExternalActivation } from '../../shared/engine/scan-input';
import type { Message } from '../../shared/lore/message';
import { readRecord } from '../../shared/record/record';

const spelling = (key: string): string => normalizeSpelling(key).trim().toLowerCase();

/** The enabled entries that have this among their keys, in any letter case. */
export function entriesWithKey(books: readonly ActiveBook[], key: string): ExternalActivation[] {
  const wanted = spelling(key);
  return books
    .flatMap(({ book }) => book.candidates())
    .filter(({ entry }) => entry.enabled && entry.key.some((own) => spelling(own) === wanted))
    .map((candidate) => ({ ...refOf(candidate), reason: 'forced' }));
}

/** The entries that were forced into a reply, which hold for a swipe or a continue of it too. */
export function forcedInto(reply: Message | undefined): ExternalActivation[] {
  return (readRecord(reply)?.entries ?? []).flatMap(({ book, uid, cause }) =>
    book !== undefined && cause?.reason === 'forced' ? { book, uid, reason: 'forced' } : [],
  );
}
