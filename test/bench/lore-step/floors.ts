import type { Tavern } from '../../support/browser/tavern';
import { median } from './workload';

/** What SillyTavern itself takes to load a cached book for a scan, and to count the text of `injected` entries once. */
export async function hostFloors({ page }: Tavern, name: string, injected: number) {
  const runs = [];
  for (let run = 0; run < 7; run++) {
    const times = await page.evaluate(
      async ({ world, from, to }) => {
        const { loadWorldInfo, getTokenCountAsync } = SillyTavern.getContext();
        const start = performance.now();
        const file = await loadWorldInfo(world);
        const entries = Object.values(file.entries).map(({ uid, ...rest }) => ({ uid, world, ...rest }));
        const copyMs = performance.now() - start;
        const text = entries.slice(from, to).map(({ content }) => content);
        // A pause, so that the count does not pay for collecting the copy.
        await new Promise((resume) => setTimeout(resume, 300));
        const asked = performance.now();
        await getTokenCountAsync(text.join('\n'));
        return { copyMs, countMs: performance.now() - asked };
      },
      { world: name, from: run * injected, to: (run + 1) * injected },
    );
    runs.push(times);
  }
  return { copyMs: median(runs.map(({ copyMs }) => copyMs)), countMs: median(runs.map(({ countMs }) => countMs)) };
}
