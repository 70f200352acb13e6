import type { Input, Route } from '../../../shared/contract/route';
import type { Backend } from '../../backend/backend';
import { type Loaded, useLoaded } from './use-loaded';

/** An address for a GET route's picture or recording, in either home. It lasts while the component is mounted. */
export function useFileUrl<R extends Route>(backend: Backend, route: R, input: Input<R>): Loaded<string> {
  async function objectUrl(signal: AbortSignal): Promise<string> {
    const file = await backend.file(route, input, { signal });
    signal.throwIfAborted();
    const url = URL.createObjectURL(file);
    signal.addEventListener('abort', () => URL.revokeObjectURL(url));
    return url;
  }
  return useLoaded(async (signal) => backend.url(route, input) ?? objectUrl(signal), [route, JSON.stringify(input)]);
}
