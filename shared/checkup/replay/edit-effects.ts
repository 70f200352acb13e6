import type { Activation } from '../../engine/activation';
import { type IndexedBook, refOf } from '../../engine/indexed-book';
import { entryKey } from '../../engine/verdict';
import { type Entry, entryTitle } from '../../lore/entry';
import { copyOfBook } from '../book-copies';
import { constantRandom, countReplies, type OnProgress, type ReplaySetup, scanReplies } from './scan-replies';

export interface Edit {
  /** One of the setup's books. `editEffects` leaves the `before` entry in it. */
  readonly book: IndexedBook;
  readonly before: Entry;
  readonly after: Entry;
}

/** A reply whose activations an edit changes. Both lists hold entry titles. */
export interface ChangedReply {
  readonly messageId: number;
  readonly gained: readonly string[];
  readonly lost: readonly string[];
}

export interface EditEffects {
  readonly replies: number;
  readonly changed: readonly ChangedReply[];
  /** The replies that include the entry either way, but with other content or in another position. */
  readonly reworded: readonly number[];
}

const keyOf = ({ candidate }: Activation): string => entryKey(refOf(candidate));

function missingFrom(others: readonly Activation[], activations: readonly Activation[]): string[] {
  const keys = new Set(others.map(keyOf));
  return activations.filter((activation) => !keys.has(keyOf(activation))).map(({ entry }) => entryTitle(entry));
}

const appearanceOf = ({ content, insertion_position, insertion_order, outletName }: Entry): string =>
  JSON.stringify([content, insertion_position, insertion_order, outletName]);

/** Replays the chat with the entry as it was and as it is, and compares the two reply by reply. */
export async function editEffects(setup: ReplaySetup, edit: Edit, onProgress?: OnProgress): Promise<EditEffects> {
  edit.book.put(edit.before);
  const edited = await copyOfBook(edit.book, setup.pause);
  const candidate = edited.put(edit.after);
  const books = setup.input.books.map((active) => (active.book === edit.book ? { ...active, book: edited } : active));
  const repliesAfter = scanReplies({ ...setup, input: { ...setup.input, books } }, constantRandom);

  const looksDifferent = appearanceOf(edit.before) !== appearanceOf(edit.after);
  const replies = countReplies(setup.messages);
  const changed: ChangedReply[] = [];
  const reworded: number[] = [];
  let done = 0;
  for await (const { messageId, scan } of scanReplies(setup, constantRandom)) {
    const next = await repliesAfter.next();
    const activations = next.done ? [] : next.value.scan.activations;
    const [gained, lost] = [missingFrom(scan.activations, activations), missingFrom(activations, scan.activations)];
    if (gained.length + lost.length > 0) changed.push({ messageId, gained, lost });
    const inBoth =
      activations.some((activation) => activation.candidate === candidate) &&
      scan.activations.some((activation) => activation.candidate.entry === edit.before);
    if (looksDifferent && inBoth) reworded.push(messageId);
    onProgress?.(++done, replies);
  }
  return { replies, changed, reworded };
}
