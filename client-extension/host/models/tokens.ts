import { context } from '../context';

/**
 * Counts tokens with the user's tokenizer, which adds a few of overhead. Each count is an HTTP request, unless
 * SillyTavern has cached it for this chat.
 */
export function countTokens(text: string): Promise<number> {
  return context<{ getTokenCountAsync(text: string): Promise<number> }>().getTokenCountAsync(text);
}
