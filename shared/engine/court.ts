import { memoize } from 'lodash-es';
import type { Candidate } from './indexed-book';
import { mayHaveEffects, mayHoldMacro } from './macros';
import type { Ports, ScanInput, Summons } from './scan-input';
import { TimerBoard } from './timers';
import type { EntryRef } from './verdict';

/** What the books of both rule sets share in one scan. */
export interface Court {
  readonly input: ScanInput;
  readonly ports: Ports;
  readonly timers: TimerBoard;
  readonly summons: ReadonlyMap<Candidate, Summons>;
  readonly find: (ref: EntryRef) => Candidate | undefined;
}

export function openCourt(input: ScanInput, ports: Ports): Court {
  const books = new Map(input.books.map(({ book }) => [book.label.id, book]));
  const find = ({ book, uid }: EntryRef) => books.get(book)?.get(uid);
  const summons = input.summons.flatMap((one) => {
    const candidate = find(one);
    return candidate ? [[candidate, one] as const] : [];
  });
  return {
    input: { ...input, readSource: memoize(input.readSource) },
    ports: sparing(ports),
    timers: new TimerBoard(input.timers, find),
    summons: new Map(summons),
    find,
  };
}

/** The same ports, asked nothing twice and nothing that is known without them. */
function sparing(ports: Ports): Ports {
  const expandOnce = memoize(ports.expandMacros);
  const countOnce = memoize(ports.countTokens);
  return {
    ...ports,
    expandMacros: (text) => {
      if (!mayHoldMacro(text)) return text;
      return mayHaveEffects(text) ? ports.expandMacros(text) : expandOnce(text);
    },
    countTokens: async (text) => (text === '' ? 0 : countOnce(text)),
  };
}
