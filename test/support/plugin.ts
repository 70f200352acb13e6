import { once } from 'node:events';
import fs from 'node:fs';
import type { AddressInfo } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import express from 'express';
import { onTestFinished } from 'vitest';
import type { Driver } from '../../server-plugin/drivers/driver';
import { loadDriver } from '../../server-plugin/drivers/load-driver';
import { mountPlugin } from '../../server-plugin/plugin';
import { bareHost } from './bare-host';
import { pluginClient } from './plugin-client';
import { onSameThread } from './same-thread';

/** A folder that is deleted when the running test ends. */
export function temporaryFolder(): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'roleforge-test-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * The real plugin on a loopback port, until the running test ends. The result is a client for the default account.
 * To restart it, `stop()` it and start another on the same `dataRoot`.
 */
export async function startPlugin({
  driver,
  dataRoot = temporaryFolder(),
}: {
  driver?: Driver;
  dataRoot?: string;
} = {}) {
  const router = express.Router();
  const unmount = mountPlugin(router, onSameThread(driver ?? (await loadDriver())));
  const server = bareHost(dataRoot, router).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  function stop() {
    void unmount();
    server.close();
    server.closeAllConnections();
  }
  onTestFinished(stop);

  /** A client for another account, with the `folder` that holds its database. */
  const as = (account: string) => ({
    ...pluginClient(origin, account),
    folder: path.join(dataRoot, account, 'roleforge'),
  });
  return { ...as('default-user'), as, origin, dataRoot, stop };
}
