export interface Decorated {
  /** The entry's content without its decorator lines. */
  readonly body: string;
  readonly decorators: readonly string[];
}

const KNOWN = /^@@(?:dont_)?activate/;
const NONE: readonly string[] = [];

/**
 * Splits the leading `@@` lines from an entry's content. A `@@@` line is a fallback, read only after a decorator that
 * is not recognised. Content that has only such lines is kept whole, as in SillyTavern.
 */
export function splitDecorators(content: string): Decorated {
  if (!content.startsWith('@@')) return { body: content, decorators: NONE };
  const lines = content.split('\n');
  const bodyStart = lines.findIndex((line) => !line.startsWith('@@'));
  const decorators: string[] = [];
  let understood = true;
  for (const line of bodyStart === -1 ? lines : lines.slice(0, bodyStart)) {
    const isFallback = line.startsWith('@@@');
    if (isFallback && understood) continue;
    const decorator = isFallback ? line.slice(1) : line;
    understood = KNOWN.test(decorator);
    if (understood) decorators.push(decorator);
  }
  return { body: bodyStart === -1 ? content : lines.slice(bodyStart).join('\n'), decorators };
}
