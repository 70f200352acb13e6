import type { Entry } from '../../lore/entry';
import { EntryEvaluator, FIRST_PASS } from '../entry-evaluator';
import { type BookLabel, IndexedBook } from '../indexed-book';
import { createScanContext } from '../scan-context';
import type { Ports, ScanInput } from '../scan-input';
import type { Verdict } from '../verdict';

/** Judges one entry against one message, leaving out all that depends on a chat: who speaks, timers, other texts. */
export function tryEntry(
  label: BookLabel,
  entry: Entry,
  text: string,
  { input, ports }: { readonly input: ScanInput; readonly ports: Ports },
): Promise<Verdict> {
  const book = new IndexedBook(label);
  const anyone = { names: [], tags: [], isExclude: false };
  const candidate = book.put({ ...entry, delay: 0, triggers: [], characterFilter: anyone });
  const alone: ScanInput = {
    ...input,
    books: [{ book, tier: 'global' }],
    chat: { length: 1, textAt: () => text, countReplies: () => 0 },
    readSource: () => '',
    injects: [],
    timers: [],
  };
  return new EntryEvaluator(label.settings.rules, createScanContext(alone, ports)).evaluate(candidate, FIRST_PASS);
}
