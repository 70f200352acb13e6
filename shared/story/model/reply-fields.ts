import { withoutThinking } from '../../text/thinking';
import { jsonValuesIn } from './reply-json';
import { asText } from './reply-text';

/** What models call each field. */
const LABELS = {
  title: ['title', 'name'],
  content: ['content', 'description', 'text', 'recap', 'summary'],
  keywords: ['keywords', 'keys', 'key', 'key words', 'tags', 'triggers', 'trigger words'],
  type: ['type', 'category'],
  aliases: ['aliases', 'alias'],
  outdated: ['outdated'],
  message: ['message'],
} as const;

type Field = keyof typeof LABELS;
export type ReplyFields = { [name in Field]?: unknown };

const FIELD_BY_LABEL = new Map<string, Field>(
  Object.entries(LABELS).flatMap(([field, labels]) => labels.map((label) => [label, field as Field] as const)),
);
const LABELLED_LINE =
  /^[\s>#*_-]{0,12}(?:\d+[.)] ?)?[*_]{0,3}(?:entry )?([a-z][a-z ]{1,15})(?:\([^()]{1,20}\))?[*_]{0,3} ?[:：](?:[*_]{1,3}(?=\s|$))?(.*)$/i;
const HEADING_LINE = /^(?:#{1,6} ?|\*\*)([a-z][a-z ]{1,15})(?:\*\*)?\s*()$/i;
/** Where "Title: …; Description: …; Keywords: …" shares a line. */
const BEFORE_INLINE_LABEL = /[;|]? (?=\**(?:Description|Content|Recap|Keywords)\**:)/;
const SIGN_OFF = /\n\n(?:let me know|(?:i )?hope (?:this|that) helps|would you like me|feel free to)\b.*\s*$/i;

/**
 * Parses the items in a reply, as JSON or as labelled lines, ignoring any text around them.
 * Returns `[]` if the model wrote an empty list, and `undefined` if nothing could be parsed.
 */
export function readReplyFields(reply: string): ReplyFields[] | undefined {
  const answer = withoutThinking(reply);
  const values = jsonValuesIn(answer);
  const items = values.flatMap((value) => itemsIn(value));
  if (items.length > 0) return items;
  const labelled = labelledItems(answer);
  if (labelled.length > 0) return labelled;
  return values.some(isEmptyList) ? [] : undefined;
}

/** Looks inside wrappers such as `{ "entries": [ … ] }`. */
function itemsIn(value: unknown, depth = 0): ReplyFields[] {
  if (typeof value !== 'object' || value === null || depth > 4) return [];
  const fields: ReplyFields = {};
  for (const [label, given] of Object.entries(value)) {
    const field = FIELD_BY_LABEL.get(label.toLowerCase());
    if (field) fields[field] ??= given;
  }
  const [title, content] = [asText(fields.title), asText(fields.content)];
  if (content && (title || fields.keywords)) return [fields];
  // A wrapper may have a name or a summary of its own.
  const inner = Object.values(value).flatMap((child) => itemsIn(child, depth + 1));
  return inner.length === 0 && (title || content) ? [fields] : inner;
}

function isEmptyList(value: object): boolean {
  return Object.values(value).every((inner) => Array.isArray(inner) && inner.length === 0);
}

function labelledItems(text: string): ReplyFields[] {
  const items: { [name in Field]?: string }[] = [];
  let field: Field | undefined;
  for (const line of linesOf(text)) {
    const [, label = '', rest = ''] = LABELLED_LINE.exec(line) ?? HEADING_LINE.exec(line) ?? [];
    const named = FIELD_BY_LABEL.get(label.trim().toLowerCase());
    let item = items.at(-1);
    if (named && !(field === 'content' && isProse(named, label, item))) {
      if (!item || (named === 'title' && item.title !== undefined && item.content !== undefined)) {
        item = {};
        items.push(item);
      }
      field = named;
      item[field] = rest;
    } else if (!item || !field || endsField(field, item[field] ?? '', line)) {
      field = undefined;
    } else {
      item[field] += `\n${line}`;
    }
  }
  return items.filter(({ title, content }) => title !== undefined || content !== undefined);
}

function linesOf(text: string): string[] {
  const lines = text.replaceAll('\r', '').replace(SIGN_OFF, '').split('\n');
  return lines.flatMap((line) =>
    LABELLED_LINE.test(line) && /title\W*:/i.test(line) ? line.split(BEFORE_INLINE_LABEL) : line,
  );
}

/** Whether a labelled line is part of the description, which may have lines such as "Name: Mara" or "Type: barge". */
function isProse(named: Field, label: string, item: ReplyFields | undefined): boolean {
  return item?.[named] !== undefined && label.toLowerCase() !== 'title';
}

/** Only a description continues past a blank line. After any other field, what follows is the model's sign-off. */
function endsField(field: Field, soFar: string, line: string): boolean {
  if (/^\s*(?:```|---)/.test(line)) return true;
  if (field === 'content' || soFar.trim() === '') return false;
  return !/^\s*(?:[-•*]|\d+[.)])\s/.test(line) && (line.trim() === '' || !/[,;]\s*$/.test(soFar.slice(-8)));
}
