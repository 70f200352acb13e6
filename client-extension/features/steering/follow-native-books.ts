import { intersection, isEqual, partition, uniq } from 'lodash-es';
import type { NativeEntry } from '../../../shared/lore/native-entry';
import { uidNumbering } from '../../../shared/native/native-file';
import { entryHashes } from '../../../shared/record/fingerprint';
import type { StoredSteer } from '../../../shared/record/steering';
import { chatSteering, correctChatSteering, setChatSteering } from '../../generation/plan/chat-steering';
import { openChatKey } from '../../host/chat/chat';
import { bookScopes } from '../../host/lore/book-scopes';
import { worldInfoNames } from '../../host/lore/files/world-info-files';
import { cachedBook, nativeEntriesOf } from '../../host/lore/native-books';
import { loadWorldInfoModules } from '../../host/lore/world-info-modules';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { listInQuotes } from '../../ui/wording/verdict-words';

type Entries = ReadonlyMap<number, NativeEntry>;

const inBook = (steer: StoredSteer, name: string): StoredSteer => ({ ...steer, book: name, world: name });

/** A native book's name is its id, so the open chat's pins and mutes have to move with it. */
export function followRename(from: string, to: string): Promise<void> {
  return setChatSteering(chatSteering().map((one) => (one.book === from ? inBook(one, to) : one)));
}

/**
 * Follows an edit of a book while the chat is open. SillyTavern gives a deleted entry's uid to the next new entry, which
 * must not inherit its pin or mute.
 */
export async function followEdit(book: string): Promise<void> {
  await loadWorldInfoModules();
  const entries = await entriesOf(book);
  if (!entries) return;
  const [deleted, kept] = partition(chatSteering(), (one) => one.book === book && !entries.has(one.uid));
  const current = kept.map((one) => (one.book === book ? asNow(one, entries) : one));
  if (deleted.length === 0) return correctIfChanged(current);
  tellOfDeleted(deleted);
  await setChatSteering(current);
}

/** Follows the renames and deletions that were made while the chat was closed. */
export async function followMissedChanges(): Promise<void> {
  const chat = openChatKey();
  await loadWorldInfoModules();
  const names = await worldInfoNames();
  const [steered, missing] = partition(uniq(chatSteering().flatMap((one) => (one.hashes ? one.book : []))), (name) =>
    names.includes(name),
  );
  const active = missing.length > 0 ? bookScopes().flatMap(({ book, inOpenChat }) => (inOpenChat ? book : [])) : [];
  const books = new Map<string, Entries | undefined>();
  for (const name of uniq([...steered, ...active])) books.set(name, await entriesOf(name));
  if (openChatKey() !== chat) return;

  const holds = (name: string, { uid, hashes = [] }: StoredSteer) => {
    const entry = books.get(name)?.get(uid);
    return entry !== undefined && intersection(hashes, entryHashes(entry)).length > 0;
  };
  const moved = chatSteering().map((one) => {
    const [name, ...others] = missing.includes(one.book) ? uniq(active).filter((other) => holds(other, one)) : [];
    return name === undefined || others.length > 0 ? one : inBook(one, name);
  });
  const [deleted, kept] = partition(moved, (one) => one.hashes?.length && books.get(one.book) && !holds(one.book, one));
  if (deleted.length > 0) tellOfDeleted(deleted);
  correctIfChanged(kept.map((one) => asNow(one, books.get(one.book))));
}

/** By uid. `undefined` if the book could not be loaded, which must not be taken for an empty book. */
async function entriesOf(book: string): Promise<Entries | undefined> {
  const natives = await nativeEntriesOf(book);
  const { uidOf } = uidNumbering();
  return cachedBook(book) && new Map(natives.map((native, at) => [uidOf(native, at), native]));
}

function asNow(steer: StoredSteer, entries: Entries | undefined): StoredSteer {
  const entry = entries?.get(steer.uid);
  return entry ? { ...steer, hashes: entryHashes(entry) } : steer;
}

function correctIfChanged(steering: readonly StoredSteer[]): void {
  if (!isEqual(steering, chatSteering())) correctChatSteering(steering);
}

function tellOfDeleted(deleted: readonly StoredSteer[]): void {
  const titles = listInQuotes(deleted.map(({ comment }) => comment));
  notify('info', t`Deleted or replaced, and so no longer pinned or muted in this chat: ${titles}.`);
}
