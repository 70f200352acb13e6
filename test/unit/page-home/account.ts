import { onTestFinished } from 'vitest';
import { FakeFileServer } from '../../support/core/fake-file-server';
import { openDevice } from '../../support/core/page-device';

/** One account's files and settings. `intercept` may answer a request in the server's place. */
export function anAccount() {
  const server = new FakeFileServer();
  const protectedNames = new Set<string>();
  async function device({ intercept = undefined, ...options } = {}) {
    const send = async (path, init) => (await intercept?.(path, init)) ?? server.send(path, init);
    const opened = await openDevice(send, { protectedNames, ...options });
    onTestFinished(() => opened.home.close());
    return opened;
  }
  /** The traffic that the work causes, with the tidying that follows it. */
  async function trafficOf({ home }, work) {
    await home.settled();
    Object.assign(server.traffic, { uploaded: 0, downloaded: 0 });
    await work();
    await home.settled();
    return { ...server.traffic };
  }
  return { server, files: server.files, protectedNames, device, trafficOf };
}
