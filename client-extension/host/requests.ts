import { context } from './context';

/** The headers that get a request past SillyTavern's CSRF check, with a JSON content type. */
export function requestHeaders(): Record<string, string> {
  return context<{ getRequestHeaders(): Record<string, string> }>().getRequestHeaders();
}
