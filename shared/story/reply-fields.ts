import { jsonrepair } from 'jsonrepair';
import { withoutThinking } from '../text/thinking';

/** A reply that cannot be used. The message completes "The answer …", for the model and the user alike. */
export class UnusableReply extends Error {
  override readonly name = 'UnusableReply';
}

/** What models call each field. */
const LABELS = {
  title: ['title', 'name'],
  content: ['content', 'description', 'text', 'recap', 'summary'],
  keywords: ['keywords', 'keys', 'key', 'key words', 'tags', 'triggers'],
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
  /^[\s>#*_-]{0,12}(?:\d+[.)] ?)?[*_]{0,3}([a-z][a-z ]{1,11})[*_]{0,3} ?[:：](?:[*_]{1,3}(?=\s|$))?(.*)$/i;
const HEADING_LINE = /^(?:#{1,6} ?|\*\*)([a-z][a-z ]{1,11})(?:\*\*)?\s*()$/i;
const JSON_START = /\{\s*(?:["'“]|\w+\s*:)|\[\s*[{\]]/g;

/**
 * The things that a reply describes, whether as JSON or as labelled lines, and whatever it says around them.
 * An empty list was written as such; `undefined` means that nothing could be read.
 */
export function readReplyFields(reply: string): ReplyFields[] | undefined {
  const answer = withoutThinking(reply);
  const values = jsonValuesIn(answer);
  const things = values.flatMap((value) => thingsIn(value));
  if (things.length > 0) return things;
  const labelled = labelledThings(answer);
  if (labelled.length > 0) return labelled;
  return values.some(isEmptyList) ? [] : undefined;
}

export function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join('\n').trim();
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
}

/** A list, whether it came as one or as a line with commas. */
export function asList(value: unknown): string[] {
  return asText(value)
    .split(/[,;\n、，；]/)
    .map((item) => undecorated(item.replace(/^\s*(?:[-•]|\*\s|\d+[.)]\s)/, '')))
    .filter((item) => item !== '');
}

/** Without the quotes, brackets and emphasis that a model puts around a name. */
export function undecorated(text: string): string {
  return text.replace(/^[\s*_`"“[#]+|[\s*_`"”\].]{1,8}$/g, '').replace(/^'(.*)'$/, '$1');
}

function jsonValuesIn(text: string): unknown[] {
  const values: unknown[] = [];
  let readTo = 0;
  for (const { index } of text.matchAll(JSON_START)) {
    if (index < readTo) continue;
    readTo = endOfBrackets(text, index);
    try {
      values.push(JSON.parse(jsonrepair(text.slice(index, readTo))));
    } catch {
      // Brackets in the model's chatter.
    }
  }
  return values;
}

/** Repair would close a reply that was cut off, and half an entry would pass for a whole one. */
function endOfBrackets(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === '\\') at++;
    else if (character === '"') quoted = !quoted;
    else if (quoted) continue;
    else if ('{['.includes(character)) depth++;
    else if ('}]'.includes(character) && --depth === 0) return at + 1;
  }
  throw new UnusableReply('stops before its JSON is complete');
}

/** Looks inside wrappers such as `{ "entries": [ … ] }`. */
function thingsIn(value: unknown, depth = 0): ReplyFields[] {
  if (typeof value !== 'object' || value === null || depth > 4) return [];
  const fields: ReplyFields = {};
  for (const [label, given] of Object.entries(value)) {
    const field = FIELD_BY_LABEL.get(label.toLowerCase());
    if (field) fields[field] ??= given;
  }
  if (asText(fields.title) || asText(fields.content)) return [fields];
  return Object.values(value).flatMap((inner) => thingsIn(inner, depth + 1));
}

function isEmptyList(value: unknown): boolean {
  return Object.values(value as object).every((inner) => Array.isArray(inner) && inner.length === 0);
}

function labelledThings(text: string): ReplyFields[] {
  const things: { [name in Field]?: string }[] = [];
  let field: Field | undefined;
  for (const line of text.split(/\r?\n/)) {
    const [, label = '', rest = ''] = LABELLED_LINE.exec(line) ?? HEADING_LINE.exec(line) ?? [];
    const named = FIELD_BY_LABEL.get(label.trim().toLowerCase());
    let thing = things.at(-1);
    if (named && !(field === 'content' && isProse(named, label, thing))) {
      if (!thing || (named === 'title' && thing.title !== undefined && thing.content !== undefined)) {
        thing = {};
        things.push(thing);
      }
      field = named;
      thing[field] = rest;
    } else if (!thing || !field || endsField(field, thing[field] ?? '', line)) {
      field = undefined;
    } else {
      thing[field] += `\n${line}`;
    }
  }
  return things.filter(({ title, content }) => title !== undefined || content !== undefined);
}

/** A description may itself be a sheet, with lines such as "Name: Mara" or "Type: barge". */
function isProse(named: Field, label: string, thing: ReplyFields | undefined): boolean {
  return thing?.[named] !== undefined && label.toLowerCase() !== 'title';
}

/** Only a description runs over a blank line: after any other field comes the model's farewell. */
function endsField(field: Field, soFar: string, line: string): boolean {
  if (/^\s*(?:```|---)/.test(line)) return true;
  if (field === 'content' || soFar.trim() === '') return false;
  return !/^\s*(?:[-•*]|\d+[.)])\s/.test(line) && (line.trim() === '' || !/[,;]\s*$/.test(soFar.slice(-8)));
}
