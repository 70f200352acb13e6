import type { Candidate, IndexedBook } from '../../../shared/engine/indexed-book';
import type { SteerMode } from '../../../shared/engine/scan-input';
import { sameEntry } from '../../../shared/engine/verdict';
import type { App } from '../../app';
import { chatSteering } from '../../generation/plan/chat-steering';
import { steerEntry, stopSteering } from '../../generation/plan/steer-entry';
import { openChatKey, requireOpenChat } from '../../host/chat/chat';
import { bookArgument, booleanArgument, uidArgument } from '../../host/page/command-arguments';
import { t } from '../../host/translate';
import { bookIdOf } from '../../library/book-id';
import { foldCase } from '../../library/taken-names';

interface Arguments {
  readonly book?: string;
  readonly uid: string;
  readonly off?: string;
}

/** Runs `/rf-pin` or `/rf-mute`. */
export async function steerByCommand(app: App, mode: SteerMode, given: Arguments): Promise<string> {
  const chat = requireOpenChat();
  const name = bookArgument(given);
  const uid = uidArgument(given.uid);
  const off = booleanArgument('off', given.off);
  const books = (await app.generation.activeBooks('anyone')).map(({ book }) => book);
  if (openChatKey() !== chat) throw new Error(t`Another chat was opened meanwhile, so nothing was changed.`);

  const book = activeBookNamed(app, books, name);
  const found = book?.get(uid);
  const candidate = found && originalOf(found, books);
  // A pin or mute can be ended after its entry has been deleted, or its book deactivated.
  const stored = chatSteering().filter(
    (steer) =>
      (steer.uid === uid && [steer.book, ...(book ? [] : [steer.world])].includes(book?.label.id ?? name)) ||
      (candidate && sameEntry(steer, { book: candidate.book.label.id, uid: candidate.entry.uid })),
  );
  if (off && (candidate || stored.length > 0)) {
    for (const steer of stored) if (steer.mode === mode) await stopSteering(steer);
  } else if (!book) throw new Error(t`No book named “${name}” is active in this chat.`);
  else if (!candidate) throw new Error(t`“${book.label.name}” has no entry with the uid ${uid}.`);
  else await steerEntry(candidate, mode);
  return String(uid);
}

/** Finds a book by its id, then by its name, then by that in any letter case, and last by the name of a link to it. */
function activeBookNamed({ library }: App, books: readonly IndexedBook[], name: string): IndexedBook | undefined {
  const link = library.activeBooks.peek().find((book) => [book.uuid, book.name].includes(name))?.link;
  const [book, ...others] =
    [
      books.filter(({ label }) => [label.id, bookIdOf(label)].includes(name)),
      books.filter(({ label }) => label.name === name),
      books.filter(({ label }) => foldCase(label.name) === foldCase(name)),
      books.filter(({ label }) => label.id === link),
    ].find((matches) => matches.length > 0) ?? [];
  if (!book || others.length === 0) return book;
  const ids = [book, ...others].map(({ label }) => label.id).join(', ');
  throw new Error(t`Several books are named “${name}”. Rename one, or give its uuid: ${ids}.`);
}

/** A library's copy of an active native entry never fires, so the original is the one to pin or mute. */
function originalOf(candidate: Candidate, books: readonly IndexedBook[]): Candidate {
  const { book, entry } = candidate;
  const native = book.label.native ? undefined : books.find((other) => other.label.native && other.hasCopyOf(entry));
  return native?.candidates().find((one) => one.entry.enabled && one.entry.content === entry.content) ?? candidate;
}
