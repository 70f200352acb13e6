import { requestHeaders } from '../requests';

export interface ReadOptions {
  readonly signal: AbortSignal;
  /** From 0 to 1. Not called where the amount is unknown. */
  onProgress(fraction: number): void;
}

/** A service that the user has set up in SillyTavern, and that turns an image or a recording into text. */
export interface MediaReader {
  /** The service's name, shown to the user to say where the file would be sent. */
  readonly name: string;
  read(file: Blob, options: ReadOptions): Promise<string>;
}

/** Posts JSON or a form to one of SillyTavern's endpoints, and gives the named field of the answer. */
export async function postForField(path: string, body: object, field: string, signal: AbortSignal): Promise<string> {
  const headers = new Headers(requestHeaders());
  const isForm = body instanceof FormData;
  // The browser writes a form's own type, with its boundary.
  if (isForm) headers.delete('Content-Type');
  const response = await fetch(path, { method: 'POST', headers, body: isForm ? body : JSON.stringify(body), signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return String((await response.json())[field] ?? '');
}
