import { context } from '../context';

/** By the user's tokenizer, a few tokens of overhead included. It costs a request unless this chat has asked before. */
export function countTokens(text: string): Promise<number> {
  return context<{ getTokenCountAsync(text: string): Promise<number> }>().getTokenCountAsync(text);
}
