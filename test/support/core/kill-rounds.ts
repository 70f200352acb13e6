import { seededRandom } from '../../../shared/engine/seeded-random';
import type { Send } from './fake-file-server';
import { memoryCache, openDevice } from './page-device';
import { WriteLedger } from './write-ledger';

export interface KillableServer {
  readonly send: Send;
  /** Kills the server while it may be handling a request, and resolves once it is back. */
  restart(random: () => number): Promise<void>;
}

/** A takeover and two writes make about this many requests. */
const REQUESTS_PER_ROUND = 32;

/**
 * Writes until the tab or the server is killed, at a seeded request, which may or may not arrive. After each kill the
 * library is opened again, mostly from the browser's cache. Resolves to what was wrong with it, and to the counts.
 */
export async function killRounds(server: KillableServer, rounds: number, seed: number) {
  const random = seededRandom(seed);
  const ledger = new WriteLedger(seededRandom(seed + 1));
  const protectedNames = new Set<string>();
  const kills = { tab: 0, server: 0 };
  let cache = memoryCache();

  async function openTab() {
    const tab = { requestsLeft: Infinity, isDead: false, killed: Promise.resolve() };
    const send: Send = async (path, init) => {
      if (tab.isDead) throw new Error('The tab is gone.');
      if (tab.requestsLeft-- > 0) return server.send(path, init);
      const victim = kills.tab > kills.server ? 'server' : 'tab';
      kills[victim]++;
      const sent = victim === 'server' || random() < 0.5 ? server.send(path, init).catch(() => {}) : undefined;
      // A tab that outlives the server goes on, and must finish its write. Half of them are closed meanwhile.
      tab.isDead = victim === 'tab' || random() < 0.5;
      tab.requestsLeft = Infinity;
      tab.killed = Promise.all([sent, victim === 'server' && server.restart(random)]).then(() => {});
      if (tab.isDead) void device.home.close();
      await tab.killed;
      throw new Error('The connection is lost.');
    };
    const device = await openDevice(send, { cache, protectedNames });
    return { tab, device };
  }

  let { tab, device } = await openTab();
  await ledger.begin(device);
  for (let round = 0; round < rounds; round++) {
    await device.home.settled();
    tab.requestsLeft = Math.floor(random() * REQUESTS_PER_ROUND);
    while (kills.tab + kills.server === round) {
      await ledger.write(device).catch((error) => {
        if (!tab.isDead) throw error;
      });
      await device.home.settled();
    }
    await tab.killed;
    if (!tab.isDead) await device.home.close();
    if (random() < 0.1) cache = memoryCache();
    ({ tab, device } = await openTab());
    const problems = await ledger.problemsIn(device);
    if (problems.length > 0) return { problems, kills, answered: ledger.answered.size, protectedNames };
  }
  // The next writer deletes what the last kill left behind.
  await ledger.write(device);
  await device.home.settled();
  await device.home.close();
  return { problems: [], kills, answered: ledger.answered.size, protectedNames };
}
