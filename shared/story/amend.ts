import type { Entry } from '../lore/entry';
import type { Amendment } from './change';
import { plainWords } from './entities/words';

/** Applies an amendment to an entry: removes the outdated text, appends the addition and adds the aliases as keys. */
export function amend<Amended extends Entry>(entry: Amended, { addition, outdated, aliases }: Amendment): Amended {
  const kept = outdated.reduce(without, entry.content).trimEnd();
  const keys = new Set(entry.key.map(plainWords));
  const added = aliases.filter((alias) => !keys.has(plainWords(alias)));
  return {
    ...entry,
    content: [kept, addition].filter((text) => text !== '').join('\n'),
    key: added.length > 0 ? [...entry.key, ...added] : entry.key,
  };
}

function without(text: string, quote: string): string {
  const at = text.indexOf(quote);
  if (at < 0) return text;
  const before = text.slice(0, at);
  const gap = before === '' || before.endsWith('\n') ? /^ *\n?/ : before.endsWith(' ') ? /^ */ : /^/;
  return before + text.slice(at + quote.length).replace(gap, '');
}
