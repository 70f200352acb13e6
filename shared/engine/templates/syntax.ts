import { uniqBy } from 'lodash-es';
import type { Entry } from '../../lore/entry';
import { HOST_MACRO_FOR, RISUAI_FUNCTIONS, SENT_AS_WRITTEN, V3_FUNCTIONS } from './functions';
import { isElse, nameOf, parseTemplate, type Tag, type TemplateBlock, type TemplateNode } from './parse';

/** A piece of an entry's text that reaches the model as it is written, unless another extension works it out. */
export interface UnrunSyntax {
  /**
   * - `script`: an EJS template.
   * - `risuai`: RisuAI's syntax, which would run if the entry behaved as in RisuAI.
   * - `unclosed`: a block without its end.
   * - `sets-variable`: `setvar` and its kin, which RisuAI does not run in a lorebook either.
   * - `unknown`: a macro that neither RoleForge nor SillyTavern has.
   */
  readonly kind: 'script' | 'risuai' | 'unclosed' | 'sets-variable' | 'unknown';
  /** How it begins, to quote. */
  readonly written: string;
}

const MAX_QUOTE_LENGTH = 60;

/** The macros of SillyTavern and its built-in extensions, as `nameOf` spells them. */
const HOST_MACROS = new RegExp(
  `^(?:${[
    'user|char|group|groupnotmuted|notchar|charifnotgroup|persona|description|personality|scenario|greeting|version',
    'char(?:authorsnote|creatornotes|depthprompt|description|firstmessage|instruction|jailbreak|personality)',
    'char(?:negativeprefix|prefix|prompt|scenario|version)|creatornotes|mesexamples(?:raw)?|original|input|model',
    '(?:default)?(?:authorsnote|systemprompt)|(?:available|default|last)expressions?|summary|outlet|hasextension',
    '(?:get|set|add|inc|dec|has|delete|flush)(?:global)?var(?:index|key)?|(?:global)?varexists',
    'last(?:char|user)?message|lastmessageid|(?:last|current)swipeid|first(?:included|displayed)messageid|allchatrange',
    'date|time|timeutc|weekday|isodate|isotime|datetimeformat|timediff|idleduration|lastgenerationtype|ismobile',
    'max(?:context|prompt|response)(?:tokens)?|random|pick|roll|reverse|banned|bias|comment|newline|space|noop|trim',
    'if|else|instruct[a-z]+|chatstart|(?:chat|example)separator|reasoning(?:prefix|suffix|separator)',
  ].join('|')})$`,
);

/** SillyTavern also parts a name from its argument with a space, and has flags and a shorthand for variables. */
function isHostMacro({ written }: Tag): boolean {
  if (/^\{\{\s*(?:\/|[.$][a-z])/i.test(written)) return true;
  const name = /^\{\{[\s#]*(\w*)/.exec(written)?.[1] ?? '';
  return HOST_MACROS.test(name.toLowerCase().replaceAll('_', ''));
}

function isRisuTag(tag: Tag): boolean {
  const name = nameOf(tag);
  return RISUAI_FUNCTIONS.has(name) || HOST_MACRO_FOR.has(name) || name === 'position' || isElse(tag);
}

/** Every tag and block, outer ones first, except what stands in a comment or is sent as written on purpose. */
function* walk(nodes: readonly TemplateNode[]): Iterable<Tag | TemplateBlock> {
  for (const node of nodes) {
    if (typeof node === 'string') continue;
    yield node;
    if ('parts' in node) yield* walk(nameOf(node) === 'comment' ? [] : node.parts);
    else if (!/^(?:pure|escape)/.test(node.kind)) yield* walk([...node.head.parts, ...node.body]);
  }
}

function kindOf(node: Tag | TemplateBlock, behaviour: Entry['behavesAs']): UnrunSyntax['kind'] | undefined {
  if (behaviour === 'risuai') {
    if ('kind' in node) return undefined;
    if (node.unclosed) return 'unclosed';
    if (SENT_AS_WRITTEN.has(nameOf(node))) return 'sets-variable';
    return isRisuTag(node) || isHostMacro(node) ? undefined : 'unknown';
  }
  const tag = 'kind' in node ? node.head : node;
  if (isHostMacro(tag) || (behaviour === 'v3' && V3_FUNCTIONS.has(nameOf(tag)))) return undefined;
  return 'kind' in node || isRisuTag(tag) ? 'risuai' : 'unknown';
}

/** The syntax in an entry's text that nothing here works out, each piece once. `behaviour` is the entry's. */
export function unrunSyntaxIn(text: string, behaviour: Entry['behavesAs']): UnrunSyntax[] {
  const found: UnrunSyntax[] = [];
  const add = (kind: UnrunSyntax['kind'], written: string) =>
    found.push({
      kind,
      written: written.length > MAX_QUOTE_LENGTH ? `${written.slice(0, MAX_QUOTE_LENGTH)}…` : written,
    });

  const scriptStart = text.indexOf('<%');
  const scriptEnd = scriptStart === -1 ? -1 : text.indexOf('%>', scriptStart);
  if (scriptEnd !== -1) add('script', text.slice(scriptStart, scriptEnd + 2));
  const oldestCondition = /(?<!\{)\{#if .*/.exec(text);
  if (oldestCondition) add('unknown', oldestCondition[0]);
  for (const node of text.includes('{{') ? walk(parseTemplate(text, true)) : []) {
    const kind = kindOf(node, behaviour);
    if (kind) add(kind, ('kind' in node ? node.head : node).written);
  }
  return uniqBy(found, 'written');
}

/** The opening tags of the conditions in a text that behaves as in RisuAI. */
export function conditionsIn(text: string): string[] {
  return [...walk(parseTemplate(text, true))].flatMap((node) =>
    'kind' in node && /^(?:if|when)/.test(node.kind) ? node.head.written : [],
  );
}
