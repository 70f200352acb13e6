import type { Candidate } from '../../../shared/engine/indexed-book';
import type { SteerMode } from '../../../shared/engine/scan-input';
import { type EntryRef, sameEntry } from '../../../shared/engine/verdict';
import { entryTitle } from '../../../shared/lore/entry';
import { entryHashes } from '../../../shared/record/fingerprint';
import { cachedBook } from '../../host/lore/native-books';
import { chatSteering, setChatSteering } from './chat-steering';

const MAX_TITLE_LENGTH = 80;

const othersThan = (ref: EntryRef) => chatSteering().filter((steer) => !sameEntry(steer, ref));

/** Pins or mutes an entry in the open chat, in place of whichever it was. */
export function steerEntry({ book, entry }: Pick<Candidate, 'book' | 'entry'>, mode: SteerMode): Promise<void> {
  const ref = { book: book.label.id, uid: entry.uid };
  const names = { world: book.label.name, comment: entryTitle(entry).slice(0, MAX_TITLE_LENGTH) };
  // The scanned entry may have been amended by the story, or changed by another extension.
  const saved = book.label.native ? cachedBook(ref.book)?.entries?.[ref.uid] : undefined;
  const hashes = saved?.uid === ref.uid ? entryHashes(saved) : undefined;
  return setChatSteering([...othersThan(ref), { ...ref, mode, ...names, hashes }]);
}

export const stopSteering = (ref: EntryRef): Promise<void> => setChatSteering(othersThan(ref));
