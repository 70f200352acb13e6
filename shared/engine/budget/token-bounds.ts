/** More than any tokenizer adds to a text by itself: a start token, or the frame of a chat message. */
export const FIXED_OVERHEAD = 32;

const encoder = new TextEncoder();

/** No token is shorter than a byte. Add `FIXED_OVERHEAD` for a text that is counted by itself. */
export function maxTokens(text: string): number {
  return /^[ -~\n]*$/.test(text) ? text.length : encoder.encode(text).length;
}

/** No tokenizer in use spends less than a token on two words. */
export function minTokens(text: string): number {
  return Math.floor((text.match(/\S+/g)?.length ?? 0) / 2);
}

/** A guess, for where a count would cost a request and nothing hangs on it. */
export function estimateTokens(text: string): number {
  return Math.ceil(maxTokens(text) / 4);
}
