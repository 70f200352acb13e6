import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Listening {
  readonly port: number;
  readonly url: string;
  close(): Promise<void>;
}

/** Serves HTTP on 127.0.0.1, on any free port unless one is named. */
export async function listen(handle?: http.RequestListener, wantedPort = 0): Promise<Listening> {
  const server = http.createServer(handle).listen(wantedPort, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const close = async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  return { port, url: `http://127.0.0.1:${port}`, close };
}

/** The wanted port if it is free, else any that is. */
export async function freePort(wanted = 0): Promise<number> {
  const probe = await listen(undefined, wanted).catch(() => listen());
  await probe.close();
  return probe.port;
}
