// How the plugin's time grows with the size of a book, over HTTP on loopback. Each figure is one run.
import { once } from 'node:events';
import os from 'node:os';
import express from 'express';
import { loadDriver } from '../../server-plugin/drivers/load-driver';
import { mountPlugin } from '../../server-plugin/plugin';
import { routes } from '../../shared/contract/routes';
import { bareHost } from '../support/bare-host';
import { pluginClient } from '../support/plugin-client';
import { scratchFolder } from '../support/project';
import { onSameThread } from '../support/same-thread';

const SIZES = [10_000, 50_000, 100_000];

function worldInfoOf(size) {
  const entries = Array.from({ length: size }, (_, uid) => ({
    uid,
    key: [`place${uid}`, `district ${uid}`],
    comment: `Place ${uid}`,
    content: `Place ${uid} lies past the toll gate. ${'The ferry leaves at dawn, whatever the tide. '.repeat(6)}`,
    position: 0,
    order: 100,
  }));
  return new TextEncoder().encode(JSON.stringify({ entries }));
}

async function measure(plugin, size) {
  const milliseconds = {};
  async function timed(name, work) {
    const start = performance.now();
    const result = await work();
    milliseconds[name] = Math.round(performance.now() - start);
    return result;
  }
  const call = (name, route, input) => timed(name, () => plugin.call(route, input));
  const body = worldInfoOf(size);
  await plugin.call(routes.listBooks);

  const { uuid } = await call('import', routes.importBook, { body });
  const params = { uuid, uid: 1 };
  const { revision, entries } = await call('load', routes.getBook, { params });
  await call('export', routes.exportBook, { params });
  await call('search', routes.searchEntries, { query: { query: `place${size - 1}` } });
  await call('edit one', routes.updateEntry, { params, body: { content: 'Changed' } });
  await call('catch up', routes.bookChanges, { params, query: { since: revision } });
  const operations = entries.map(({ uid }) => ({ op: 'update', book: uuid, uid, fields: { sticky: 1 } }));
  await call('edit all', routes.batch, { body: { operations } });
  await call('snapshot', routes.takeSnapshot);
  return milliseconds;
}

const driver = await loadDriver();
const router = express.Router();
const unmount = mountPlugin(router, onSameThread(driver));
const server = bareHost(scratchFolder(), router).listen(0, '127.0.0.1');
// The client shares this thread, so it cannot notice in time that an idle connection was closed.
server.keepAliveTimeout = 0;
await once(server, 'listening');

const results = {};
for (const size of SIZES) {
  results[`${size} entries`] = await measure(
    pluginClient(`http://127.0.0.1:${server.address().port}`, `${size}`),
    size,
  );
}
console.log(`Milliseconds on ${driver.name}, Node ${process.versions.node}, ${os.cpus()[0].model}`);
console.table(results);
unmount();
server.close();
