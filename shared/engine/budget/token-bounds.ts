/** An upper bound on what a tokenizer adds to any text, such as a start token or a chat message's framing. */
export const FIXED_OVERHEAD = 32;

const encoder = new TextEncoder();

/** An upper bound on a text's tokens: its UTF-8 bytes. Add `FIXED_OVERHEAD` if the text is counted on its own. */
export function maxTokens(text: string): number {
  return /^[ -~\n]*$/.test(text) ? text.length : encoder.encode(text).length;
}

/** A lower bound on a text's tokens: no tokenizer in use covers more than two words with one token. */
export function minTokens(text: string): number {
  return Math.floor((text.match(/\S+/g)?.length ?? 0) / 2);
}

/** A rough token count that needs no request. A scan never decides anything by it. */
export function estimateTokens(text: string): number {
  return Math.ceil(maxTokens(text) / 4);
}
