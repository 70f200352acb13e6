import { splitPassages } from '../fragments/split-passages';

/** A message up to this long is recalled whole, and the passages of a longer one are about as long at most. */
const WHOLE_LENGTH = 520;

const UNSEEN = /<(style|script|think|thinking)\b[^<>]*>[\s\S]*?(?:<\/\1>|$)|<!--[\s\S]*?(?:-->|$)/gi;
const TAGS =
  /(?:<\/?(?:div|span|p|br|hr|b|i|u|em|strong|font|center|small|img|a|details|summary|table|t[rdh]|[uo]l|li|h\d)\b[^<>]*>\s*)+/gi;

/** Cuts a message into the passages that are recalled. Each line of a passage stands in the message as it is. */
export function messagePassages(message: string): string[] {
  const text = message.replace(UNSEEN, '\n').replace(TAGS, '\n').trim();
  if (text.length <= WHOLE_LENGTH) return text === '' ? [] : [text];
  const spans: { start: number; end: number }[] = [];
  for (const piece of splitPassages(text)) {
    const last = spans.at(-1);
    // A piece may differ from the text between its lines, where a heading was joined to it.
    const lines = piece.split('\n');
    const start = text.indexOf(lines[0] ?? '', last?.end);
    const end = lines.reduce((from, line) => text.indexOf(line, from) + line.length, start);
    if (last && end - last.start <= WHOLE_LENGTH) last.end = end;
    else spans.push({ start, end });
  }
  return spans.map(({ start, end }) => text.slice(start, end));
}
