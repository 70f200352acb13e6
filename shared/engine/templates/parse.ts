/** What stands between `{{` and `}}`. Its parts may be tags themselves. */
export interface Tag {
  readonly parts: readonly TemplateNode[];
  /** With its braces. */
  readonly written: string;
  /** Whether the tag opens a block that never ends. */
  readonly unclosed?: true;
}

const BLOCK_KINDS = ['if_pure', 'if', 'when', 'each', 'puredisplay', 'pure_display', 'pure', 'escape'] as const;
export type BlockKind = (typeof BLOCK_KINDS)[number];

/** A tag that starts with `#`, and the text up to the next tag that starts with `/`. */
export interface TemplateBlock {
  readonly kind: BlockKind;
  readonly head: Tag;
  readonly body: readonly TemplateNode[];
  readonly writtenBody: string;
}

export type TemplateNode = string | Tag | TemplateBlock;

/** Braces that are nested deeper than this are plain text, which bounds every recursion over a template. */
const MAX_NESTING = 64;
const BLOCK_START = new RegExp(`^\\{\\{#(${BLOCK_KINDS.join('|')})(?![a-z_])`);
const BLOCK_END = /^\{\{\/(?!\/)/;

interface OpenNode {
  nodes: TemplateNode[];
  /** Where the tag starts, or the block's body. */
  readonly start: number;
  readonly block?: Pick<TemplateBlock, 'kind' | 'head'>;
}

/** Parses curly-brace syntax. Any text has a parse. Without `withBlocks`, a block's two tags are ordinary ones. */
export function parseTemplate(text: string, withBlocks: boolean): TemplateNode[] {
  const enclosing: OpenNode[] = [];
  let current: OpenNode = { nodes: [], start: 0 };
  const open = (start: number, block?: OpenNode['block']) => {
    enclosing.push(current);
    current = { nodes: [], start, block };
  };
  const close = (): OpenNode => {
    const closed = current;
    current = enclosing.pop() ?? current;
    return closed;
  };

  function closeTag(end: number): void {
    const { nodes, start } = close();
    const tag: Tag = { parts: nodes, written: text.slice(start, end) };
    const kind = withBlocks ? (BLOCK_START.exec(tag.written)?.[1] as BlockKind | undefined) : undefined;
    const { block } = current;
    if (kind) open(end, { kind, head: tag });
    else if (block && BLOCK_END.test(tag.written)) {
      const body = close();
      current.nodes.push({ ...block, body: body.nodes, writtenBody: text.slice(body.start, start) });
    } else current.nodes.push(tag);
  }

  let at = 0;
  for (const piece of text.split(/(\{\{|\}\})/)) {
    if (piece === '{{' && enclosing.length < MAX_NESTING) open(at);
    else if (piece === '}}' && enclosing.length > 0 && !current.block) closeTag(at + piece.length);
    else if (piece !== '') current.nodes.push(piece);
    at += piece.length;
  }
  while (enclosing.length > 0) {
    const { nodes, block } = close();
    current.nodes = current.nodes.concat(block ? { ...block.head, unclosed: true } : '{{', nodes);
  }
  return current.nodes;
}

/** A tag's name, in which case, spaces, hyphens and underscores do not count, and its arguments. */
export function readCall(inner: string): { name: string; args: string[] } {
  if (inner.startsWith('? ')) return { name: 'calc', args: [inner.slice(2)] };
  if (inner.startsWith('//')) return { name: 'comment', args: [] };
  const [name = '', ...args] = inner.split(inner[inner.indexOf(':') + 1] === ':' ? '::' : ':');
  return { name: name.toLowerCase().replace(/[\s_-]/g, ''), args };
}

/** The name of a tag, as far as it is known before the tags inside it have been worked out. */
export function nameOf({ parts: [first] }: Tag): string {
  return typeof first === 'string' ? readCall(first).name : '';
}

export const isElse = (node: TemplateNode): boolean =>
  typeof node !== 'string' && 'parts' in node && node.written === '{{:else}}';
