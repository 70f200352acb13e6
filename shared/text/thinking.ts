const TAG = '(?:think|thinking|thought|reasoning|reflection)';
const OPENING = new RegExp(`^\\s*(?:<${TAG}>|\\[think\\])`, 'i');
const CLOSING = new RegExp(`</${TAG}>|\\[/think\\]`, 'gi');

/**
 * A model's reply without the thinking that it wrote first. A template may have opened the block for the model,
 * so a closing tag alone counts. A block that never closes was cut off, and leaves no answer.
 */
export function withoutThinking(reply: string): string {
  const closed = [...reply.matchAll(CLOSING)].at(-1);
  const answer = closed ? reply.slice(closed.index + closed[0].length) : reply;
  return OPENING.test(answer) ? '' : answer.trim();
}
