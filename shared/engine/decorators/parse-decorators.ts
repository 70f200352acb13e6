import type { Entry } from '../../lore/entry';
import { DECORATORS, type DecoratorName, type Decorators, NOT_FOR_CHATS, RIVALS } from './decorators';
import { splitAsHost } from './host-decorators';

export interface Decorated {
  /** The entry's content without its decorator lines. */
  readonly body: string;
  readonly decorators: Decorators;
  /** The lines that count, each with two `@`. */
  readonly decoratorLines: readonly string[];
}

/** One of the `@@` lines at the top of an entry, and what became of it. */
export interface DecoratorLine {
  /** As written, with its `@@` or `@@@`. */
  readonly text: string;
  readonly name: string;
  /** As in `Decorators`, if the line is valid. */
  readonly value?: unknown;
  /**
   * `ignored`: it is known, but does nothing in a chat or in the entry's program. `spare`: a fallback that was not
   * needed. `overruled`: another line contradicts or repeats it, and wins.
   */
  readonly status: 'applied' | 'unknown' | 'invalid' | 'ignored' | 'spare' | 'overruled';
}

type WrittenEntry = Pick<Entry, 'content' | 'behavesAs'>;

/** Whether an entry follows the V3 specification's decorators. Agnai's do, for their `@@priority`. */
export const hasAllDecorators = ({ behavesAs }: Pick<Entry, 'behavesAs'>): boolean => behavesAs !== 'sillytavern';

const UNDECORATED = { decorators: {}, decoratorLines: [] };

/** Splits an entry's content into its decorators and its text, as the program that it behaves as would. */
export function parseDecorators(entry: WrittenEntry): Decorated {
  if (!/^\s*@@/.test(entry.content)) return { body: entry.content, ...UNDECORATED };
  if (!hasAllDecorators(entry)) return parseAsHost(entry.content);
  const { lines, body } = readDecoratorLines(entry);
  const applied = lines.filter(({ status }) => status === 'applied');
  const decorators: Record<string, unknown> = {};
  for (const { name, value } of applied) {
    const list = decorators[name];
    if (Array.isArray(list) && Array.isArray(value)) list.push(...value);
    else decorators[name] = value;
  }
  return { body, decorators, decoratorLines: applied.map(({ text }) => text.replace(/^@@@/, '@@')) };
}

function parseAsHost(content: string): Decorated {
  const { body, lines } = splitAsHost(content);
  const winner = (['activate', 'dont_activate'] as const).find((name) => lines.includes(`@@${name}`));
  return { body, decorators: winner ? { [winner]: true } : {}, decoratorLines: lines };
}

/** Every decorator line as RisuAI reads it, if the entry behaves as there, and otherwise as the V3 specification does. */
export function readDecoratorLines({ content, behavesAs }: WrittenEntry): { lines: DecoratorLine[]; body: string } {
  const isRisu = behavesAs === 'risuai';
  const texts = content.trim().split('\n');
  const lines: DecoratorLine[] = [];
  let needsFallback = false;
  for (const written of texts) {
    const text = written.trim();
    if (!text.startsWith('@@')) break;
    const line = readLine(text, isRisu);
    // `@@@end` is older than fallbacks, and is not one.
    const isSpare: boolean = text.startsWith('@@@') && text !== '@@@end' && !needsFallback;
    lines.push(isSpare ? { ...line, status: 'spare' } : line);
    needsFallback = !isSpare && line.status !== 'applied';
  }
  return { lines: withOverruled(lines, isRisu), body: texts.slice(lines.length).join('\n').trim() };
}

function readLine(text: string, isRisu: boolean): DecoratorLine {
  const [head = '', name = ''] = /^@@@?(\S*)/.exec(text) ?? [];
  if (NOT_FOR_CHATS.includes(name) || (isRisu && name === 'is_user_icon')) return { text, name, status: 'ignored' };
  if (!Object.hasOwn(DECORATORS, name)) return { text, name, status: 'unknown' };
  const values = text.slice(head.length).split(',');
  const value = DECORATORS[name as DecoratorName](values.flatMap((one) => one.trim() || []));
  return { text, name, value, status: value === undefined ? 'invalid' : 'applied' };
}

/** Marks the lines that lose to a rival, or to another line of their own name. */
function withOverruled(lines: readonly DecoratorLine[], laterWins: boolean): DecoratorLine[] {
  const rivalsOf = ({ name }: DecoratorLine): readonly string[] =>
    RIVALS.find((names) => names.includes(name as DecoratorName)) ?? [name];
  const rankOf = (line: DecoratorLine) => rivalsOf(line).indexOf(line.name);
  const competes = ({ status, value }: DecoratorLine) => status === 'applied' && !Array.isArray(value);
  const winners = new Map<string | undefined, DecoratorLine>();
  for (const line of lines.filter(competes)) {
    const winner = winners.get(rivalsOf(line)[0]);
    if (!winner || laterWins || rankOf(line) < rankOf(winner)) winners.set(rivalsOf(line)[0], line);
  }
  // RisuAI keeps one forced state for an entry, which a later line replaces.
  const [forcing, afterMatch] = [winners.get('activate'), winners.get('dont_activate_after_match')];
  if (laterWins && forcing && afterMatch && lines.indexOf(forcing) > lines.indexOf(afterMatch)) {
    winners.delete('dont_activate_after_match');
  }
  return lines.map((line) =>
    competes(line) && winners.get(rivalsOf(line)[0]) !== line ? { ...line, status: 'overruled' } : line,
  );
}
