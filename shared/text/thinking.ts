const TAG = '(?:(?:seed:)?think|thinking|thought|reasoning|reflection)';

/** Regex sources for the tags that model families put before and after their reasoning. */
const DELIMITERS = [
  [`<${TAG}>`, `</${TAG}>`],
  [String.raw`\[think\]`, String.raw`\[/think\]`],
  ['◁think▷', '◁/think▷'],
  [String.raw`<\|channel>thought`, String.raw`<channel\|>`],
  [String.raw`<\|channel\|>analysis`, String.raw`<\|channel\|>final<\|message\|>`],
] as const;
const OPENING = new RegExp(`^\\s*(?:${DELIMITERS.map(([opening]) => opening).join('|')})`, 'i');
const CLOSING = new RegExp(DELIMITERS.map(([, closing]) => closing).join('|'), 'gi');

/**
 * Removes the reasoning block from the start of a model's reply. A prompt template may have opened the block for the model,
 * so a closing tag alone counts. A block that never closes was cut off, and leaves no answer.
 */
export function withoutThinking(reply: string): string {
  const closed = [...reply.matchAll(CLOSING)].at(-1);
  const answer = closed ? reply.slice(closed.index + closed[0].length) : reply;
  return OPENING.test(answer) ? '' : answer.trim();
}
