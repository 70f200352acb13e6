import fs from 'node:fs';
import path from 'node:path';
import type { Tavern } from '../../support/browser/tavern';
import { median } from './workload';

/** An extension whose interceptor runs before all others. */
export async function addStopwatch(tavern: Tavern): Promise<void> {
  const folder = path.join(tavern.host.accountFolder(), 'extensions/stopwatch');
  const manifest = {
    display_name: 'Stopwatch',
    loading_order: 0,
    js: 'index.js',
    generate_interceptor: 'startStopwatch',
  };
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'manifest.json'), JSON.stringify(manifest));
  fs.writeFileSync(
    path.join(folder, 'index.js'),
    `const { eventSource, eventTypes } = SillyTavern.getContext();
     globalThis.startStopwatch = () => {
       performance.clearResourceTimings();
       globalThis.loreStart = performance.now();
     };
     eventSource.on(eventTypes.WORLD_INFO_ACTIVATED, () => { globalThis.loreMs = performance.now() - loreStart; });`,
  );
  await tavern.reload();
}

/** Runs in the page. The last lore step's time, and its token counts: how many, and how long any was under way. */
function readStopwatch() {
  const { loreStart, loreMs } = globalThis;
  const counts = (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).filter(
    ({ name, startTime }) =>
      name.includes('/api/tokenizers/') && startTime >= loreStart && startTime < loreStart + loreMs,
  );
  let [countingMs, until] = [0, 0];
  for (const { startTime, responseEnd } of counts) {
    countingMs += Math.max(0, responseEnd - Math.max(startTime, until));
    until = Math.max(until, responseEnd);
  }
  return { ms: loreMs, counts: counts.length, countingMs };
}

/** Needs a new chat, whose cache of token counts is empty. The first generation only warms up. */
export async function play(tavern: Tavern, messages: readonly string[]) {
  const generations = [];
  for (const message of messages) {
    const { text } = await tavern.say(message);
    generations.push({ text, ...(await tavern.page.evaluate(readStopwatch)) });
    // Lets the page finish with the last message, as it would while a user types the next.
    await tavern.page.waitForTimeout(300);
  }
  return {
    ms: median(generations.slice(1).map(({ ms }) => ms)),
    counts: median(generations.slice(1).map(({ counts }) => counts)),
    countingMs: median(generations.slice(1).map(({ countingMs }) => countingMs)),
    injected: median(generations.map(({ text }) => text.match(/\[#\d+\]/g)?.length ?? 0)),
    prompts: generations.map(({ text }) => text),
  };
}
