import fc from 'fast-check';
import { range } from 'lodash-es';
import { expect, test } from 'vitest';
import { keptTerms, termsToProbe } from '../../../client-extension/home/server-files/file-names';
import { routes } from '../../../shared/contract/routes';
import { seededRandom } from '../../../shared/engine/seeded-random';
import { FakeFileServer } from '../../support/core/fake-file-server';
import { memoryCache, openDevice } from '../../support/core/page-device';
import { WriteLedger } from '../../support/core/write-ledger';

const SEEDS = Number(process.env.INTERLEAVINGS ?? 12);
/** The chance of each mishap, for one request. */
const CHANCES = { refused: 0.01, answerLost: 0.015, arrivesLate: 0.015, tabKilled: 0.004 };

/**
 * Lets one request through at a time, and only while every device is waiting, so that a seed decides the whole order.
 * A device may stand still at any request while the others run on, as a phone does when its screen goes off.
 */
function network(server, random) {
  const waiting = new Map();
  const late = [];
  let running = 0;
  let current = 0;

  function step() {
    if (running === 0 || waiting.size < running) return;
    if (late.length > 0 && random() < 0.05) late.splice(Math.floor(random() * late.length), 1)[0]();
    const ids = [...waiting.keys()].sort();
    // Close races and long stretches are both needed, and a race matters most at a write.
    if (!waiting.has(current) || random() < (waiting.get(current).isUpload ? 0.15 : 0.04)) {
      current = ids[Math.floor(random() * ids.length)];
    }
    const { deliver, resolve, reject, kill } = waiting.get(current);
    waiting.delete(current);
    const mishap = Object.keys(CHANCES).find((name) => random() < CHANCES[name]);
    if (!mishap) return resolve(deliver());
    if (mishap === 'answerLost') deliver();
    if (mishap === 'arrivesLate' || mishap === 'tabKilled') late.push(deliver);
    if (mishap === 'tabKilled') kill();
    reject(new Error('The connection is lost.'));
  }

  return {
    deliverLate: () => late.splice(0).map((deliver) => deliver()),
    sender: (id, kill) => (path, init) =>
      new Promise((resolve, reject) => {
        const deliver = () => server.respond(path, init);
        waiting.set(id, { deliver, resolve, reject, kill, isUpload: path.endsWith('upload') });
        step();
      }),
    async run(devices) {
      running = devices.length;
      const finish = () => {
        running--;
        step();
      };
      await Promise.all(devices.map((device) => device().finally(finish)));
    },
  };
}

async function playWrites(id, net, ledger, protectedNames, count) {
  const cache = memoryCache();
  let device = null;
  for (const _ of range(count)) {
    device ??= await openDevice(
      net.sender(id, () => {
        device.closing = device.home.close();
      }),
      { cache, protectedNames },
    );
    await ledger.write(device).catch((error) => {
      // Only a first read is not retried.
      if (!device.closing && error.code !== 'unreachable') throw error;
    });
    await device.home.settled();
    if (device.closing) device = await device.closing;
  }
  await device?.home.close();
}

test.each(range(SEEDS))(
  'three devices that write at once over a bad network store each write once (%i)',
  async (seed) => {
    const server = new FakeFileServer();
    const protectedNames = new Set<string>();
    const ledger = new WriteLedger(seededRandom(seed));
    const first = await openDevice(server.send, { protectedNames });
    await ledger.begin(first);
    await first.home.settled();

    const net = network(server, seededRandom(seed + 1000));
    await net.run(range(3).map((id) => () => playWrites(id, net, ledger, protectedNames, 6)));
    net.deliverLate();

    expect(ledger.answered.size).toBeGreaterThan(6);
    expect(await ledger.problemsIn(await openDevice(server.send, { protectedNames }))).toEqual([]);
    // The first device has slept through all of it, and still takes itself for the writer.
    await ledger.write(first);
    expect(await ledger.problemsIn(first)).toEqual([]);
  },
);

test.each(range(SEEDS))('two devices that begin a library at the same moment end with one (%i)', async (seed) => {
  const server = new FakeFileServer();
  const random = seededRandom(seed);
  // Strict turns, with a seeded head start, are the closest race.
  const waiting: (() => void)[] = [];
  let running = 2;
  const step = () => running > 0 && waiting.length >= running && waiting.splice(random() < 0.3 ? 0 : -1, 1)[0]?.();
  const send = (path, init) =>
    new Promise<Response>((resolve) => {
      waiting.push(() => resolve(server.respond(path, init)));
      step();
    });
  await Promise.all(
    ['Vael', 'Brine'].map(async (name) => {
      const device = await openDevice(send);
      await device.call(routes.createWorld, { body: { name } });
      await device.home.settled();
      running--;
      step();
    }),
  );

  const worlds = await (await openDevice(server.send)).call(routes.listWorlds);
  expect(worlds.map(({ name }) => name).sort()).toEqual(['Brine', 'Vael']);
});

test('a page that has slept through any number of terms finds a marker of a later one', () => {
  const terms = fc.integer({ min: 0, max: 1_000_000 });
  fc.assert(
    fc.property(terms, terms, (own, since) => {
      const kept = keptTerms(own + since);
      expect(termsToProbe(own).some((term) => kept.includes(term))).toBe(since > 0);
    }),
    {
      seed: 1,
      numRuns: 300,
      examples: [
        [7, 0],
        [7, 1],
        [0, 1],
      ],
    },
  );
});
