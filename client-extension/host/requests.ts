import { context } from './context';

/** The headers that get a request past SillyTavern's CSRF check, with a JSON content type. */
export function requestHeaders(): Record<string, string> {
  return context<{ getRequestHeaders(): Record<string, string> }>().getRequestHeaders();
}

/** Posts JSON to one of SillyTavern's own endpoints. The caller must check the response's status. */
export function postToHost(path: string, body: object, signal?: AbortSignal): Promise<Response> {
  return fetch(path, { method: 'POST', headers: requestHeaders(), body: JSON.stringify(body), signal });
}
