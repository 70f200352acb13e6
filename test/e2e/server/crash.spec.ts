import { expect, test } from '@playwright/test';
import { startHost } from '../../support/host/host';

const WRITERS = 4;
/** How many writes are acknowledged before each kill. The last passes SQLite's automatic checkpoint. */
const ROUNDS = [5, 40, 300];
const PAGE_OF_TEXT = 'The tide comes in. '.repeat(400);

/** Writes entries from several clients at once, and kills the server while the others are still waiting. */
async function writeUntilKilled(host, entries, count) {
  const acknowledged = [];
  let killing: Promise<void> | undefined;
  const write = async () => {
    while (!killing) {
      const title_memo = crypto.randomUUID();
      try {
        await host.api.post(entries, { title_memo, content: PAGE_OF_TEXT });
      } catch (error) {
        if (killing) return;
        throw error;
      }
      if (acknowledged.push(title_memo) === count) killing = host.server.kill('SIGKILL');
    }
  };
  await Promise.all(Array.from({ length: WRITERS }, write));
  await killing;
  return acknowledged;
}

// The Node that runs this test decides the driver. .ci/run runs it on both, and names the one that it expects.
test('SillyTavern killed during writes starts again unaided, with every write that it acknowledged', async () => {
  const host = await startHost({ extension: false });
  try {
    const { driver } = await host.api.get('/health');
    if (process.env.EXPECTED_DRIVER) expect(driver).toBe(process.env.EXPECTED_DRIVER);
    const { uuid } = await host.api.post('/lorebooks', { name: 'Survivor' });
    const entries = `/lorebooks/${uuid}/entries`;
    const acknowledged = [];
    for (const count of ROUNDS) {
      acknowledged.push(...(await writeUntilKilled(host, entries, count)));
      await host.server.boot();
      const stored = await host.api.get(entries);
      const titles = new Set(stored.map((entry) => entry.title_memo));
      expect(acknowledged.filter((title) => !titles.has(title))).toEqual([]);
      expect(stored.filter((entry) => entry.content !== PAGE_OF_TEXT)).toEqual([]);
    }
  } finally {
    await host.close();
  }
});
