import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { isObject, type JsonObject } from '../../lore/json-object';

export interface SplitNote {
  readonly properties: JsonObject;
  /** Front matter that is not valid YAML, as it stands. */
  readonly unreadable?: string;
  readonly body: string;
}

const OPENING = /^\s*---[ \t]*(?=\n)/;
const CLOSING = /\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const PROPERTY = /^[^\s:][^:\n]{0,100}:(?:\s|$)/m;
/** Longer front matter is not parsed, which bounds the parser's memory. */
const MAX_LENGTH = 100_000;

/**
 * Every value stays text, so that the aliases `007` and `No` keep their spelling. YAML's own references are refused,
 * since a few of them can stand for gigabytes.
 */
const OPTIONS = { schema: FAILSAFE_SCHEMA, json: true, maxAliases: 0, maxDepth: 16 };

/** Parts a note's properties from its text. Prose between two horizontal rules is text. Line ends must be `\n`. */
export function splitFrontMatter(text: string): SplitNote {
  const opening = OPENING.exec(text);
  const rest = opening ? text.slice(opening[0].length) : '';
  const closing = CLOSING.exec(rest);
  if (!closing) return { properties: {}, body: text };
  const yaml = rest.slice(0, closing.index);
  const body = rest.slice(closing.index + closing[0].length);
  if (!yaml.trim()) return { properties: {}, body };
  const properties = yaml.length <= MAX_LENGTH ? parseYaml(yaml) : undefined;
  if (isObject(properties)) return { properties, body };
  return PROPERTY.test(yaml) ? { properties: {}, unreadable: yaml.trim(), body } : { properties: {}, body: text };
}

function parseYaml(yaml: string): unknown {
  try {
    return load(yaml, OPTIONS);
  } catch {
    return undefined;
  }
}
