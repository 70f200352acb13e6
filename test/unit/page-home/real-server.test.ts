// The real SillyTavern server, with the page's home running in Node.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fileEndpoints } from '../../../client-extension/host/files';
import { FakeFileServer } from '../../support/core/fake-file-server';
import { killRounds } from '../../support/core/kill-rounds';
import { startHost } from '../../support/host/host';

/** Every second kill is the server's, which then has to boot. */
const KILLS = Number(process.env.KILLS ?? 2);
const SEED = Number(process.env.SEED ?? 1);

let host = null;
beforeAll(async () => {
  host = await startHost({ extension: false, plugin: false });
});
afterAll(() => host?.close());

const send = (route, init) => fetch(host.url + route, { ...init, headers: { ...init.headers, ...host.api.session } });

async function exercise(sendTo) {
  const files = fileEndpoints(() => ({ 'Content-Type': 'application/json' }), sendTo);
  const everyByte = Uint8Array.from({ length: 70_001 }, (_, at) => at);
  const steps = [
    () => files.read('probe.bin'),
    () => files.write('probe.bin', everyByte),
    async () => Buffer.from(await files.read('probe.bin')).equals(everyByte),
    () => files.write('probe.bin', Uint8Array.of(7)),
    () => files.read('probe.bin'),
    () => files.existing(['other.bin', 'probe.bin']),
    () => files.write('empty.bin', new Uint8Array()),
    () => files.write('two words.bin', everyByte),
    () => files.remove('probe.bin'),
    () => files.remove('probe.bin'),
    () => files.existing(['probe.bin']),
  ];
  const outcomes = [];
  for (const step of steps) outcomes.push(await step().catch(({ status }) => `HTTP ${status}`));
  return outcomes;
}

test("SillyTavern's file endpoints answer as the unit tests' fake does", async () => {
  const outcomes = await exercise(send);
  expect(outcomes).toEqual(await exercise(new FakeFileServer().send));
  expect(outcomes.slice(2, 7)).toEqual([true, undefined, Uint8Array.of(7), ['probe.bin'], 'HTTP 400']);
});

test("the page's library has every answered write after the page or SillyTavern is killed in mid-write", {
  timeout: 180_000 + KILLS * 30_000,
}, async () => {
  async function restart(random) {
    // About as long as the request takes, so that the kill falls before, in or after it.
    await setTimeout(random() * 8);
    await host.server.kill('SIGKILL');
    await host.server.boot();
  }

  const { problems, kills, answered } = await killRounds({ send, restart }, KILLS, SEED);

  const files = fs.readdirSync(path.join(host.accountFolder(), 'user/files'));
  console.log(`${kills.tab} page and ${kills.server} server kills, ${answered} answered writes, ${files.length} files`);
  expect(problems).toEqual([]);
  expect(kills.tab + kills.server).toBe(KILLS);
});
