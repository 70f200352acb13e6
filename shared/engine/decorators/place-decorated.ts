import type { Entry } from '../../lore/entry';
import { formatPosition, type Position } from '../../lore/position';
import type { Activation } from '../activation';
import { append } from '../collections/append';
import type { IndexedBook } from '../indexed-book';
import { withMarkedText } from '../outlets';
import type { ScanInput } from '../scan-input';
import type { Decorators } from './decorators';
import { type Destination, destinationOf, MAX_DEPTH } from './destination';

/** Gives each activation the position that its decorators ask for, and joins those that go into another's text. */
export function placeDecorated(activations: readonly Activation[], input: ScanInput): Activation[] {
  const placed = activations.map((activation) => {
    const { entry, candidate } = activation;
    const destination = destinationOf(entry, candidate.decorators);
    const position = destination && positionOf(destination, input);
    const parts = input.books.flatMap(({ book }) => injectorsIn(book).get(entry.title_memo) ?? []);
    const marked = { ...withMarkedText(activation, markedTextOf(activation)), parts };
    if (!position) return marked;
    const outletName = (destination.to === 'position' && destination.outletName) || entry.outletName;
    return { ...marked, entry: { ...entry, insertion_position: formatPosition(position), outletName } };
  });
  return withJoinedTexts(placed);
}

const injectors = new WeakMap<IndexedBook, { edits: number; byTarget: ReadonlyMap<string, Entry[]> }>();

/** A book's entries that have `@@inject_lore`, by the title that they name. */
function injectorsIn(book: IndexedBook): ReadonlyMap<string, Entry[]> {
  const known = injectors.get(book);
  if (known?.edits === book.edits) return known.byTarget;
  const byTarget = new Map<string, Entry[]>();
  for (const { entry, decorators } of book.candidates()) {
    if (entry.enabled && decorators.inject_lore) append(byTarget, decorators.inject_lore, entry);
  }
  injectors.set(book, { edits: book.edits, byTarget });
  return byTarget;
}

const markedTextOf = ({ text, textWithOutlets }: Activation): string => textWithOutlets ?? text;

function positionOf(destination: Destination, { chat, chatFitsPrompt }: ScanInput): Position | undefined {
  if (destination.to === 'position') return destination.position;
  if (destination.to !== 'from-oldest') return undefined;
  const depth = Math.max(chat.length - destination.messages, 0);
  // Text among the oldest messages would be cut with them, so in a long chat it stands just above the history.
  const isSafe = depth === 0 || (depth <= MAX_DEPTH && (chatFitsPrompt?.() ?? true));
  return isSafe ? { place: 'depth', depth, role: destination.role } : { place: 'afterCharacter' };
}

/** `undefined` if the text to replace is not there. */
function join(target: string, text: string, { inject_prepend, inject_replace }: Decorators): string | undefined {
  if (inject_replace) return target.includes(inject_replace) ? target.replace(inject_replace, () => text) : undefined;
  return (inject_prepend ? [text, target] : [target, text]).filter(Boolean).join(' ');
}

/** Carries out `@@inject_lore`. As in RisuAI, the highest order goes first, among targets of one title too. */
function withJoinedTexts(activations: readonly Activation[]): Activation[] {
  const byOrder = activations.toSorted((a, b) => b.entry.insertion_order - a.entry.insertion_order);
  const targets = new Map(
    byOrder
      .filter(({ candidate, withheld }) => !candidate.decorators.inject_lore && !withheld)
      .reverse()
      .map((target) => [target.entry.title_memo, target]),
  );
  const changed = new Map<Activation, Activation>();
  for (const source of byOrder) {
    const { decorators } = source.candidate;
    const text = markedTextOf(source);
    if (!decorators.inject_lore || source.withheld || (text === '' && !decorators.inject_replace)) continue;
    const target = targets.get(decorators.inject_lore);
    const soFar = target && (changed.get(target) ?? target);
    const joined = soFar && join(markedTextOf(soFar), text, decorators);
    const emptied = withMarkedText(source, '');
    if (target && soFar && joined !== undefined) {
      changed.set(target, withMarkedText(soFar, joined));
      const entry = { ...source.entry, insertion_position: target.entry.insertion_position };
      changed.set(source, { ...emptied, entry, joinedTo: target.candidate });
    } else changed.set(source, { ...emptied, withheld: target ? 'nothing-to-replace' : 'no-target' });
  }
  return activations.map((activation) => changed.get(activation) ?? activation);
}
