// Rewrites the curly-brace syntax of RisuAI and Character Card V3 with SillyTavern's macros.
import { decide, respace } from '../../engine/templates/conditions';
import {
  isElse,
  nameOf,
  parseTemplate,
  type Tag,
  type TemplateBlock,
  type TemplateNode,
} from '../../engine/templates/parse';
import { type Dialect, renderTemplate } from '../../engine/templates/render';
import { hostCondition } from './host-conditions';
import type { Loss } from './translation';

/** Tags whose value depends on the chat or on an earlier tag, and that do not ask a port for it. */
const STATEFUL = /\{\{(?:(?:set|get)?_?temp_?var|last_?message_?(?:id|index)|position)\b/i;
/** Tags that mean the same to SillyTavern, as long as no other tag stands in them. */
const SAME_IN_HOST = /^\{\{(?:get(?:global)?var::|random::?|roll::?)[^{}]*\}\}$/i;

/** A loop can multiply a text. One that grows more than this is left as written, and so is the rest of its entry. */
const MAX_GROWTH = 20;

/** Returns a function for the pieces of one text: what a piece comes to, if that is the same in every chat. */
function fixedValues(dialect: Dialect): (written: string) => string | undefined {
  let hasOverflowed = false;
  return (written) => {
    if (hasOverflowed || STATEFUL.test(written)) return undefined;
    let varies = false;
    const varying =
      <Value>(value: Value) =>
      () => {
        varies = true;
        return value;
      };
    const ports = { chatLength: 0, random: varying(0), expandMacros: varying(''), readVariable: varying(undefined) };
    const text = renderTemplate(written, dialect, ports)?.text;
    hasOverflowed = text === undefined || text.length > written.length * MAX_GROWTH;
    return varies || hasOverflowed ? undefined : text;
  };
}

const writtenBlock = ({ head, kind }: TemplateBlock, body: string): string => `${head.written}${body}{{/${kind}}}`;

export function textForHost(text: string, dialect: Dialect): { text: string; losses: Loss[] } {
  const losses: Loss[] = [];
  const fixedValue = fixedValues(dialect);
  const rewrite = (nodes: readonly TemplateNode[]): string =>
    nodes.map((node) => (typeof node === 'string' ? node : 'kind' in node ? block(node) : tag(node))).join('');

  function tag(node: Tag): string {
    const { written } = node;
    const name = nameOf(node);
    if (written.startsWith('{{//') || SAME_IN_HOST.test(written)) return written;
    if (name === 'position' && dialect === 'risuai') return written.replace(/position/i, 'outlet');
    const value = fixedValue(written);
    if (value === undefined || name === 'hiddenkey') losses.push({ kind: 'macro', name: name === 'calc' ? '?' : name });
    return value ?? written;
  }

  function block(node: TemplateBlock): string {
    if (/^(?:if|when)/.test(node.kind)) return condition(node);
    const written = writtenBlock(node, node.writtenBody);
    const value = fixedValue(written);
    if (value === undefined) losses.push({ kind: 'macro', name: `#${node.kind}` });
    return value ?? written;
  }

  function condition(node: TemplateBlock): string {
    const { kind, head, body } = node;
    const { spacing } = decide(kind, head.written.slice(2, -2), { variable: () => '' });
    const elseAt = body.findIndex(isElse);
    const branches = elseAt === -1 ? [body] : [body.slice(0, elseAt), body.slice(elseAt + 1)];
    const textOf = (nodes: readonly TemplateNode[] = []) => respace(rewrite(nodes), spacing);

    const outcome = fixedValue(writtenBlock(node, 'true'));
    if (outcome !== undefined) return textOf(branches[outcome ? 0 : 1]);
    const test = hostCondition(node);
    losses.push({ kind: test ? 'macro-engine' : 'condition' });
    if (!test) return writtenBlock(node, node.writtenBody);
    const texts = branches.map(textOf);
    // SillyTavern trims each branch, unless the macro has the `#` flag.
    const flag = texts.some((one) => one !== one.trim()) ? '#' : '';
    return `{{${flag}if ${test}}}${texts.join('{{else}}')}{{/if}}`;
  }

  return { text: text.includes('{{') ? rewrite(parseTemplate(text, dialect === 'risuai')) : text, losses };
}
