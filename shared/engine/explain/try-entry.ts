import type { Entry } from '../../lore/entry';
import { EntryEvaluator } from '../entry-evaluator';
import { GATES } from '../gates';
import { type BookLabel, IndexedBook } from '../indexed-book';
import { FIRST_PASS } from '../pass';
import { createScanContext } from '../scan-context';
import type { Ports, ScanInput } from '../scan-input';
import type { Verdict } from '../verdict';

const GATES_WITHOUT_CHAT = GATES.filter(({ reads }) => reads !== 'chat');

/** Evaluates one entry against one message, ignoring all that depends on a chat: speaker, timers and other texts. */
export function tryEntry(
  label: BookLabel,
  entry: Entry,
  text: string,
  { input, ports }: { readonly input: ScanInput; readonly ports: Ports },
): Promise<Verdict> {
  const book = new IndexedBook(label);
  const candidate = book.put(entry);
  const oneMessage: ScanInput = {
    ...input,
    // Forgiving matching reads the other books' keys, none of which is a misspelling of this entry's.
    books: [...input.books, { book, tier: 'global' }],
    chat: { length: 1, textAt: () => text, countReplies: () => 0 },
    readSource: () => '',
    injects: [],
    timers: [],
  };
  const evaluator = new EntryEvaluator(label.settings.rules, createScanContext(oneMessage, ports), GATES_WITHOUT_CHAT);
  return evaluator.evaluate(candidate, FIRST_PASS);
}
