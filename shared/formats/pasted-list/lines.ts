/** One line of a pasted text that is not blank, with what its marks say about it. */
export interface Line {
  /** The line as it was pasted. */
  readonly raw: string;
  /** The line without its indent, bullet, number or heading marks. */
  readonly text: string;
  readonly indent: number;
  readonly isItem: boolean;
  readonly startsParagraph: boolean;
  /** Set for a heading: 1 to 6 as in Markdown, and higher for a line that only looks like one. */
  readonly level: number | undefined;
  /** Set for a line such as `Mara: She runs the ferry.` */
  readonly labelled: { readonly label: string; readonly text: string } | undefined;
}

const BULLET = /^(?:[-*+–—]\s+|[•◦▪●・]\s*|\d{1,4}[.)]\s+|\d{1,4}[、．]\s*)(?:\[[ x]\]\s+)?/;
/** A code fence, or a rule such as `---`. */
const DECORATION = /^(?:```\w*|[-=_*]{3,})$/;
const BOLD_LABEL = /^(\*\*|__)(.{1,120}?)[:：]?\1(\s*[(（][^()（）]{1,120}[)）])?\s*(?:[:：–—=|-]\s*)?(\S.*)$/;
/** A colon needs a space after it, unlike those in `10:30` and `https://`. */
const LABEL = /^(.{1,120}?)(?::\s+|：\s*|\s[-=|]\s|\s?[–—]\s?|\s(?:->|=>|→)\s|\t+)(\S.*)$/;

/** A full stop after a short word is taken for an abbreviation, as in `St. Ives`, unless the word is in lower case. */
const SENTENCE = /[!?。！？]|\p{L}{4}\.(?:\s|$)|\s\p{Ll}+\.$/u;

const LEVELS = { bold: 7, endsInColon: 8, firstLine: 9 };
const MAX_NAME_WORDS = 8;
const MAX_NAME_LENGTH = 120;

/** The text without Markdown's emphasis, the quotation marks or brackets around it, and a colon at its end. */
export function bare(text: string): string {
  const plain = text
    .replace(/\*\*|__|`/g, '')
    .trim()
    .replace(/[:：]$/, '');
  return (/^[*_"“「【[]([^"“「【[]+)[*_"”」】\]]$/.exec(plain)?.[1] ?? plain).trim();
}

/** A heading or a column's name, cut short because every entry under it repeats it. */
export const repeatedName = (text: string): string => bare(text.slice(0, MAX_NAME_LENGTH));

/** Whether a text is short enough for a name or a few of them, and is no sentence. */
export function isName(text: string): boolean {
  const name = bare(text);
  const isShort = (part: string) => part.trim().split(/\s+/).length <= MAX_NAME_WORDS;
  return name !== '' && name.length <= MAX_NAME_LENGTH && !SENTENCE.test(name) && name.split(/[,(]/).every(isShort);
}

function labelledIn(text: string): Line['labelled'] {
  const bold = BOLD_LABEL.exec(text);
  const [label = '', rest = ''] = bold
    ? [`${bold[2]}${bold[3] ?? ''}`, bold[4]]
    : (LABEL.exec(/^\[([^[\]]+)\]$/.exec(text)?.[1] ?? text)?.slice(1) ?? []);
  return isName(label) && bare(rest) !== '' ? { label: bare(label), text: rest.trim() } : undefined;
}

function readLine(raw: string, startsParagraph: boolean): Line {
  const trimmed = raw.trim();
  const hashes = /^#{1,6}\s+/.exec(trimmed)?.[0] ?? '';
  const bullet = BULLET.exec(trimmed.slice(hashes.length))?.[0] ?? '';
  const text = trimmed.slice(hashes.length + bullet.length);
  const level = hashes ? hashes.trim().length : levelByLook(text);
  const labelled = level === undefined ? labelledIn(text) : undefined;
  return { raw, text, indent: raw.search(/\S/), isItem: bullet !== '' && !hashes, startsParagraph, level, labelled };
}

function levelByLook(text: string): number | undefined {
  if (!isName(text)) return undefined;
  if (/^(\*\*|__)[^*_]+\1[:：]?$/.test(text)) return LEVELS.bold;
  return /^[^:：]+[:：]$/.test(text) ? LEVELS.endsInColon : undefined;
}

/** Whether a plain line is a name that the next line says something about, and not one name of a list. */
function introduces(line: Line, next: Line | undefined): boolean {
  if (!next || line.labelled || !isName(line.text) || (next.level ?? Infinity) < LEVELS.bold) return false;
  if (next.indent > line.indent) return true;
  if (line.isItem) return !next.isItem && !next.labelled && !isName(next.text);
  return line.startsParagraph && (next.isItem || next.labelled !== undefined || !isName(next.text));
}

export function readLines(text: string): Line[] {
  const rawLines = text.split('\n');
  const isBlank = (raw = '') => raw.trim() === '' || DECORATION.test(raw.trim());
  const lines = rawLines.flatMap((raw, at) => (isBlank(raw) ? [] : readLine(raw, isBlank(rawLines[at - 1]))));
  return lines.map((line, at) =>
    line.level === undefined && introduces(line, lines[at + 1]) ? { ...line, level: LEVELS.firstLine } : line,
  );
}

/** Lines as the text of an entry: as they were pasted, without the indent that they share. */
export function textOf(lines: readonly Line[]): string {
  const indent = lines.reduce((least, line) => Math.min(least, line.indent), Infinity);
  return lines
    .map(({ raw, startsParagraph }) => (startsParagraph ? '\n' : '') + raw.slice(indent).trimEnd())
    .join('\n')
    .trim();
}
