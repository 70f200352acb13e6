import { seededDice } from '../../engine/dice';
import type { IndexedBook } from '../../engine/indexed-book';
import { refOf } from '../../engine/indexed-book';
import type { Winner } from '../../engine/scan';
import { entryKey } from '../../engine/verdict';
import { type Entry, entryTitle } from '../../lore/entry';
import { copyOfBook } from '../private-index';
import { countTurns, type OnProgress, playTurns, type Staging } from './play-turns';

export interface Edit {
  /** One of the staging's books. It is left holding `before`. */
  readonly book: IndexedBook;
  readonly before: Entry;
  readonly after: Entry;
}

/** A turn on which an edit lets other entries in. Both lists hold titles. */
export interface ChangedTurn {
  readonly messageId: number;
  readonly gained: readonly string[];
  readonly lost: readonly string[];
}

export interface EditEffects {
  readonly turns: number;
  readonly changed: readonly ChangedTurn[];
  /** The replies that have the entry either way, but with another text or in another place. */
  readonly reworded: readonly number[];
}

/** Every roll of a turn shows the same, or one roll more for the edited entry would change everyone else's luck. */
function steadyDice(messageId: number): () => number {
  const face = seededDice(messageId)();
  return () => face;
}

const keyOf = ({ candidate }: Winner): string => entryKey(refOf(candidate));

function missingFrom(others: readonly Winner[], winners: readonly Winner[]): string[] {
  const keys = new Set(others.map(keyOf));
  return winners.filter((winner) => !keys.has(keyOf(winner))).map(({ entry }) => entryTitle(entry));
}

const appearanceOf = ({ content, insertion_position, insertion_order, outletName }: Entry): string =>
  JSON.stringify([content, insertion_position, insertion_order, outletName]);

/** Plays the chat with the entry as it was and as it is, side by side. */
export async function editEffects(staging: Staging, edit: Edit, onProgress?: OnProgress): Promise<EditEffects> {
  edit.book.put(edit.before);
  const edited = await copyOfBook(edit.book, staging.pause);
  const candidate = edited.put(edit.after);
  const books = staging.input.books.map((active) => (active.book === edit.book ? { ...active, book: edited } : active));
  const turnsAfter = playTurns({ ...staging, input: { ...staging.input, books } }, steadyDice);

  const looksDifferent = appearanceOf(edit.before) !== appearanceOf(edit.after);
  const turns = countTurns(staging.messages);
  const changed: ChangedTurn[] = [];
  const reworded: number[] = [];
  let done = 0;
  for await (const { messageId, scan } of playTurns(staging, steadyDice)) {
    const next = await turnsAfter.next();
    const winners = next.done ? [] : next.value.scan.winners;
    const [gained, lost] = [missingFrom(scan.winners, winners), missingFrom(winners, scan.winners)];
    if (gained.length + lost.length > 0) changed.push({ messageId, gained, lost });
    const inBoth =
      winners.some((winner) => winner.candidate === candidate) &&
      scan.winners.some(({ entry }) => entry === edit.before);
    if (looksDifferent && inBoth) reworded.push(messageId);
    onProgress?.(++done, turns);
  }
  return { turns, changed, reworded };
}
