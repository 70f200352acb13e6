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
     let start;
     globalThis.startStopwatch = () => { start = performance.now(); };
     eventSource.on(eventTypes.WORLD_INFO_ACTIVATED, () => { globalThis.loreMs = performance.now() - start; });`,
  );
  await tavern.reload();
}

/** Needs a new chat, whose cache of token counts is empty. The first generation only warms up. */
export async function play(tavern: Tavern, messages: readonly string[]) {
  const generations = [];
  for (const message of messages) {
    const { text } = await tavern.say(message);
    generations.push({ text, ms: await tavern.page.evaluate(() => globalThis.loreMs) });
    // Lets the page finish with the last message, as it would while a user types the next.
    await tavern.page.waitForTimeout(300);
  }
  return {
    ms: median(generations.slice(1).map(({ ms }) => ms)),
    injected: median(generations.map(({ text }) => text.match(/\[#\d+\]/g)?.length ?? 0)),
    prompts: JSON.stringify(generations.map(({ text }) => text)),
  };
}
