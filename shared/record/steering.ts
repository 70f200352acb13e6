import { refOf } from '../engine/indexed-book';
import type { ScanResult } from '../engine/scan';
import type { ActiveBook, Steer } from '../engine/scan-input';
import { type EntryRef, entryKey, type Rejection } from '../engine/verdict';

/** A pin or mute as a chat stores it. The names are for showing it when its entry or its book is gone. */
export interface StoredSteer extends Steer {
  readonly world: string;
  readonly comment: string;
  /** For an entry of a native book: its `entryHashes` as last seen. */
  readonly hashes?: readonly number[];
  /** What it was, before a library book replaced its entry's World Info file. */
  readonly movedFrom?: StoredSteer;
}

/** Why a pinned entry was not activated. Records store these values, so they must not be renamed. */
export type PinFailure =
  Rejection | { readonly reason: 'book-inactive' | 'entry-missing' | 'removed-by-extension' | 'engine-failed' };

export interface UnmetPin extends Pick<StoredSteer, 'book' | 'uid' | 'world' | 'comment'> {
  readonly obstacle: PinFailure;
}

/** What a record keeps of the chat's pins and mutes. A pin that was honoured is the cause of its entry. */
export interface RecordedSteering {
  readonly muted?: readonly EntryRef[];
  readonly unmetPins?: readonly UnmetPin[];
}

/** `books` are those that our engine scanned, or `undefined` if it failed and SillyTavern scanned in its place. */
export function recordSteering(
  steering: readonly StoredSteer[],
  { activations, rejections }: Pick<ScanResult, 'activations' | 'rejections'>,
  books: readonly ActiveBook[] | undefined,
): RecordedSteering {
  if (steering.length === 0) return {};
  const activated = new Set(activations.map(({ candidate }) => entryKey(refOf(candidate))));
  const failureOf = (pin: EntryRef): PinFailure => {
    if (!books) return { reason: 'engine-failed' };
    const book = books.find((active) => active.book.label.id === pin.book)?.book;
    const candidate = book?.get(pin.uid);
    if (!candidate) return { reason: book ? 'entry-missing' : 'book-inactive' };
    return rejections.get(candidate) ?? { reason: 'removed-by-extension' };
  };
  const absent = steering.filter((steer) => !activated.has(entryKey(steer)));
  const muted = absent.flatMap(({ mode, book, uid }) => (mode === 'muted' ? { book, uid } : []));
  const unmetPins = absent.flatMap(({ mode, book, uid, world, comment }) =>
    mode === 'pinned' ? { book, uid, world, comment, obstacle: failureOf({ book, uid }) } : [],
  );
  return { ...(muted.length > 0 && { muted }), ...(unmetPins.length > 0 && { unmetPins }) };
}
