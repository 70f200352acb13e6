import { intersection, isEqual, uniqBy } from 'lodash-es';
import { entryKey } from '../../../shared/engine/verdict';
import type { Book } from '../../../shared/lore/book';
import { entryHashes } from '../../../shared/record/fingerprint';
import type { StoredSteer } from '../../../shared/record/steering';
import { chatSteering, correctChatSteering } from '../../generation/plan/chat-steering';
import { openChatKey } from '../../host/chat/chat';
import type { Library } from '../../library/library';

/**
 * Moves the open chat's pins and mutes from a World Info file to the library book that replaces it, and back when it no
 * longer does. A muted entry would otherwise come in again by way of its copy.
 */
export async function followReplacedBooks(library: Library): Promise<void> {
  const chat = openChatKey();
  const active = library.activeBooks.peek();
  const replacements = new Map<string, Book>();
  for (const { uuid, replaces = [] } of active) {
    for (const file of replaces) replacements.set(file, (await library.open(uuid)).peek());
  }
  if (openChatKey() !== chat || library.activeBooks.peek() !== active) return;

  const copies = new Set([...replacements.values()].map(({ uuid }) => uuid));
  const moved = chatSteering().map((steer) => {
    const { movedFrom } = steer;
    // The file's name is not compared, because it may have been renamed since.
    if (movedFrom) return copies.has(steer.book) ? steer : movedFrom;
    const copy = replacements.get(steer.book);
    return copy ? inCopy(steer, copy) : steer;
  });
  if (!isEqual(moved, chatSteering())) correctChatSteering(uniqBy(moved, entryKey));
}

/** The copy has uids of its own, so the entry is the one that shares most with the original, unless several do. */
function inCopy(steer: StoredSteer, { uuid, name, entries }: Book): StoredSteer {
  const shared = entries.map(
    ({ title_memo, key, content }) =>
      intersection(steer.hashes, entryHashes({ comment: title_memo, key, content })).length,
  );
  const most = shared.reduce((a, b) => Math.max(a, b), 1);
  const [entry, ...others] = entries.filter((_, at) => shared[at] === most);
  if (!entry || others.length > 0) return steer;
  return { book: uuid, uid: entry.uid, mode: steer.mode, world: name, comment: steer.comment, movedFrom: steer };
}
