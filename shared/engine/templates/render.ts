import { truncate, uniqBy } from 'lodash-es';
import { escapeMacros } from '../../text/escape-macros';
import { markedOutlet } from '../outlets';
import { decide, respace } from './conditions';
import {
  choicesOf,
  HOST_MACRO_FOR,
  parseList,
  RISUAI_FUNCTIONS,
  SENT_AS_WRITTEN,
  toText,
  V3_FUNCTIONS,
} from './functions';
import { isElse, nameOf, parseTemplate, readCall, type Tag, type TemplateBlock, type TemplateNode } from './parse';
import type { FalseCondition, TemplateScope, VariableScope } from './scope';

export type Dialect = 'v3' | 'risuai';

export interface TemplatePorts extends Pick<TemplateScope, 'random' | 'chatLength'> {
  readonly expandMacros: (text: string) => string;
  readonly readVariable?: (scope: VariableScope, name: string) => string | undefined;
}

export interface RenderedTemplate {
  /** SillyTavern's own macros are still in it. */
  readonly text: string;
  readonly falseConditions: readonly FalseCondition[];
  /** The keys of its `{{hidden_key}}` tags. */
  readonly hiddenKeys: readonly string[];
}

/** Loops can multiply a text without end, so it may make this many characters, and more for each of its own. */
const ALLOWANCE = 200_000;
const ALLOWANCE_PER_CHARACTER = 200;
/** What a tag or a loop's iteration counts as, even if it makes no text. */
const STEP_COST = 10;
/** SillyTavern is far slower over a macro than we are over a tag, and one such as `{{description}}` gives a long text. */
const HOST_MACRO_COST = 200;

/** A false condition is stored with the reply, so it keeps only this many variables, and only the start of a long text. */
const MAX_VARIABLES = 4;
const quoted = (text: string): string => truncate(text.slice(0, 400), { length: 100, omission: '…' });

/** Without an argument, these tags are SillyTavern's, and act on the text around them. */
const SCOPED_BY_HOST = /^\{\{(?:trim|reverse|comment|\/\/\/?)\}\}$/i;

class OverAllowance extends Error {}

/** Whether a value goes into the prompt, or into the tag around it. */
type Use = 'prompt' | 'argument';

class Renderer {
  readonly falseConditions = new Map<string, FalseCondition>();
  readonly hiddenKeys: string[] = [];
  readonly #dialect: Dialect;
  readonly #ports: TemplatePorts;
  readonly #scope: TemplateScope;
  readonly #variablesRead: FalseCondition['variables'][number][] = [];

  constructor(dialect: Dialect, ports: TemplatePorts, allowance: number) {
    let left = allowance;
    this.#dialect = dialect;
    this.#ports = ports;
    this.#scope = {
      random: ports.random,
      chatLength: ports.chatLength,
      temporary: new Map(),
      slots: new Map(),
      variable: (scope, name) => {
        const value = ports.readVariable?.(scope, name);
        this.#variablesRead.push({ scope, name: quoted(name), value: value && quoted(value) });
        return value ?? 'null';
      },
      spend(characters) {
        left -= characters;
        if (!(left >= 0)) throw new OverAllowance();
      },
    };
  }

  render(nodes: readonly TemplateNode[], use: Use): string {
    return nodes
      .map((node) => {
        const text = typeof node === 'string' ? node : 'kind' in node ? this.#block(node, use) : this.#tag(node, use);
        this.#scope.spend(text.length + STEP_COST);
        return text;
      })
      .join('');
  }

  #tag(tag: Tag, use: Use): string {
    const name = nameOf(tag);
    const isRisu = this.#dialect === 'risuai';
    const run = (isRisu ? RISUAI_FUNCTIONS : V3_FUNCTIONS).get(name);
    const args = () => readCall(this.render(tag.parts, 'argument')).args;
    // A value such as a variable's is text, and SillyTavern must not take it for a macro.
    const asText = (text: string) => (use === 'prompt' ? escapeMacros(text) : text);
    // The tags inside a macro are worked out first, as SillyTavern's older macro engine cannot read one within another.
    const byHost = (inner: string) =>
      this.#hostMacro(`{{${inner}}}` === tag.written ? inner : escapeMacros(inner), use);

    if (SCOPED_BY_HOST.test(tag.written)) return use === 'prompt' ? tag.written : '';
    if (name === 'comment') return '';
    if (name === 'hiddenkey') this.hiddenKeys.push(args().join(':'));
    if (run) return asText(toText(run(args(), this.#scope)));
    if (!isRisu && use === 'prompt') return this.#hostMacro(this.render(tag.parts, use), use);
    if (!isRisu) return byHost(this.render(tag.parts, use));
    if (tag.unclosed || SENT_AS_WRITTEN.has(name)) return asText(`{{${this.render(tag.parts, 'argument')}}}`);
    if (name === 'position') return markedOutlet(args().join('::'));
    if (name === 'pick') return byHost(['pick', ...choicesOf(args())].join('::'));
    return byHost(HOST_MACRO_FOR.get(name) ?? this.render(tag.parts, 'argument'));
  }

  #hostMacro(inner: string, use: Use): string {
    this.#scope.spend(HOST_MACRO_COST);
    return use === 'prompt' ? `{{${inner}}}` : this.#ports.expandMacros(`{{${inner}}}`);
  }

  #block(block: TemplateBlock, use: Use): string {
    if (block.kind === 'each') return this.#loop(block, use);
    if (block.kind === 'if' || block.kind === 'if_pure' || block.kind === 'when') return this.#condition(block, use);
    const text = block.writtenBody;
    const kept = block.head.written.includes('::keep') ? text : text.trim();
    return use === 'prompt' ? escapeMacros(kept) : kept;
  }

  #condition({ kind, head, body }: TemplateBlock, use: Use): string {
    const readBefore = this.#variablesRead.length;
    const { holds, spacing } = decide(kind, this.render(head.parts, 'argument'), this.#scope);
    if (!holds) {
      const read = uniqBy(this.#variablesRead.slice(readBefore), ({ scope, name }) => `${scope} ${name}`);
      this.falseConditions.set(head.written, {
        written: quoted(head.written),
        variables: read.slice(0, MAX_VARIABLES),
      });
    }
    const elseAt = body.findIndex(isElse);
    const [ifTrue, ifFalse] = elseAt === -1 ? [body, []] : [body.slice(0, elseAt), body.slice(elseAt + 1)];
    return respace(this.render(holds ? ifTrue : ifFalse, use), spacing);
  }

  /** `{{#each list as name}}`, where the `as` may be left out. */
  #loop({ head, body, writtenBody }: TemplateBlock, use: Use): string {
    const statement = this.render(head.parts, 'argument').slice('#each'.length).trim();
    const keeps = statement.startsWith('::keep ');
    const words = statement.split(' ').slice(keeps ? 1 : 0);
    const name = words.pop() ?? '';
    if (words.at(-1) === 'as') words.pop();
    const { slots, spend } = this.#scope;
    const outer = slots.get(name) ?? '';
    const texts = parseList(words.join(' ')).map((item) => {
      // An iteration reads its whole body, even the comments and false conditions that make no text.
      spend(STEP_COST + writtenBody.length);
      slots.set(name, item);
      return respace(this.render(body, use), keeps ? 'keep' : 'unindent');
    });
    slots.set(name, outer);
    return texts.join('');
  }
}

/** Works out the conditions and tags of an entry's text. `undefined` if that takes more work than a text is allowed. */
export function renderTemplate(text: string, dialect: Dialect, ports: TemplatePorts): RenderedTemplate | undefined {
  const renderer = new Renderer(dialect, ports, ALLOWANCE + text.length * ALLOWANCE_PER_CHARACTER);
  const isRisu = dialect === 'risuai';
  const nodes = parseTemplate(isRisu ? text.replace(/<(user|char|bot)>/gi, '{{$1}}') : text, isRisu);
  try {
    return {
      text: renderer.render(nodes, 'prompt'),
      falseConditions: [...renderer.falseConditions.values()],
      hiddenKeys: renderer.hiddenKeys,
    };
  } catch (error) {
    // A list that is nested thousands deep overflows the stack when it is written as JSON.
    if (error instanceof OverAllowance || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The text as it is written, false conditions and all, but without its comments. */
export function withoutCommentTags(text: string): string {
  return parseTemplate(text, false)
    .map((node) =>
      typeof node === 'string' ? node : 'parts' in node && nameOf(node) !== 'comment' ? node.written : '',
    )
    .join('');
}
