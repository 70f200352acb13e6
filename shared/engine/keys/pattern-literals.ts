/** Strings of which every match contains at least one, or `undefined` if there is no such list. */
type Literals = readonly string[] | undefined;

/** The parser's position in a valid pattern. */
interface Cursor {
  readonly source: string;
  at: number;
}

const QUANTIFIER = /(?:[*+?]|\{\d+(?:,\d*)?\})\??/y;
const CLASS = /\[(?:\\.|[^\]\\])*\]/sy;
const GROUP_START = /\((?:\?(?:<?[=!]|<[^>]*>|[a-z-]*:))?/y;
/** May consume more characters than the escape has. That is safe: it only makes a literal shorter. */
const NAMED_ESCAPE = /\\(?:[upP]\{[\w=]*\}|k<[\w$]*>|[ux][\da-fA-F]*|c[a-zA-Z]?|\d+|[a-zA-Z])/y;
const MAX_NESTING = 50;

/**
 * Strings of which at least one must be present for a valid pattern to match. They let a regex key go into the key
 * index, so that it runs only when it could match. `undefined` means that it must always run.
 */
export function requiredLiterals(source: string): Literals {
  if (source.split('(').length > MAX_NESTING || /\\k</.test(source)) return undefined;
  return readAlternatives({ source, at: 0 });
}

function take(cursor: Cursor, token: RegExp): string | undefined {
  token.lastIndex = cursor.at;
  const found = token.exec(cursor.source)?.[0];
  cursor.at += found?.length ?? 0;
  return found;
}

function readAlternatives(cursor: Cursor): Literals {
  const branches = [readSequence(cursor)];
  while (take(cursor, /\|/y)) branches.push(readSequence(cursor));
  return branches.every((branch) => branch !== undefined) ? branches.flat() : undefined;
}

function readSequence(cursor: Cursor): Literals {
  const options: Literals[] = [];
  let run = '';
  while (cursor.at < cursor.source.length && !'|)'.includes(cursor.source.charAt(cursor.at))) {
    const atom = readAtom(cursor);
    const quantifier = take(cursor, QUANTIFIER);
    const needed = quantifier === undefined || /^(?:\+|\{0*[1-9])/.test(quantifier);
    if (typeof atom === 'string' && needed) run += atom;
    if (typeof atom === 'string' && quantifier === undefined) continue;
    options.push([run], typeof atom !== 'string' && needed ? atom : undefined);
    run = '';
  }
  return [...options, [run]].reduce((best, next) => (strength(next) > strength(best) ? next : best), undefined);
}

/** A literal character, or what a group requires, or `undefined` for anything else. */
function readAtom(cursor: Cursor): string | Literals {
  if (take(cursor, CLASS) ?? take(cursor, NAMED_ESCAPE) ?? take(cursor, /[.^$]/y)) return undefined;
  const opening = take(cursor, GROUP_START);
  if (opening === undefined) return take(cursor, /\\?./suy)?.replace(/^\\(?=.)/s, '');
  const inner = readAlternatives(cursor);
  cursor.at++;
  return opening.endsWith('!') ? undefined : inner;
}

/** How selective a list of literals is: the length of its shortest member. */
function strength(literals: Literals): number {
  return literals?.reduce((least, literal) => Math.min(least, literal.trim().length), Infinity) ?? 0;
}
