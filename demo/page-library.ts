import { noop } from 'lodash-es';
import { openDevice } from '../test/support/core/page-device';
import { type Api, coreCalls, type openApi } from '../test/support/host/api';

/** Reaches the library that the extension keeps without the plugin, by opening its files as another device would. */
export async function openPageLibrary(url: string, { host, session }: Awaited<ReturnType<typeof openApi>>) {
  const { home, send } = await openDevice(
    (path, init) => fetch(url + path, { ...init, headers: { ...init.headers, ...session } }),
    { events: { listenerCount: 0, send: noop } },
  );
  const api: Api = {
    host,
    ...coreCalls(async (method, route, payload) => {
      await home.catchUp();
      const response = await send(method, route, payload);
      await home.settled();
      return response;
    }),
  };
  return api;
}
