// The lore step in Chromium, from the first interceptor to "entries activated": SillyTavern's and ours, in one run.
// `ONLY=2,3` plays those of `CASES` alone, and `SHORT=1` leaves out forgiving matching.
import assert from 'node:assert/strict';
import { heapMb } from '../support/browser/heap';
import { importBook, playWith, stopDryRuns } from '../support/browser/lore';
import { type Tavern, withTavern } from '../support/browser/tavern';
import { hostFloors } from './lore-step/floors';
import { addStopwatch, play } from './lore-step/stopwatch';
import { largeBook, median, messagesFor, type Shape } from './lore-step/workload';

const GENERATIONS = 8;
const CASES: readonly (Shape & { name: string; names?: number })[] = [
  { name: '100 entries', size: 100 },
  { name: '1,000 entries', size: 1000 },
  { name: '10,000 entries', size: 10_000 },
  { name: '10,000, over budget', size: 10_000, names: 74 },
  { name: '10,000, 5% patterns', size: 10_000, patterns: 0.05 },
];

/** Plays the messages with forgiving matching, which has nothing to forgive in them. */
async function playForgiving(tavern: Tavern, messages: readonly string[]) {
  if (process.env.SHORT) return undefined;
  await tavern.run('/rf-matching forgiving');
  const played = await play(tavern, messages);
  await tavern.run('/rf-matching exact');
  return played;
}

/** Plays the messages while another extension listens to the loading of entries, and so must be given copies. */
async function playWithListener(tavern: Tavern, messages: readonly string[]) {
  const listen = (method: string) =>
    tavern.page.evaluate((name) => {
      const { eventSource, eventTypes } = SillyTavern.getContext();
      eventSource[name](eventTypes.WORLDINFO_ENTRIES_LOADED, Boolean);
    }, method);
  await listen('on');
  const played = await play(tavern, messages);
  await listen('removeListener');
  return played;
}

async function measure(tavern: Tavern, shape: (typeof CASES)[number], index: number) {
  const book = largeBook(shape);
  const messages = messagesFor(shape.size, GENERATIONS, shape.names);
  await tavern.addNativeBook(`Large${index}`, book);
  await tavern.newChat();
  const host = await play(tavern, messages);

  await tavern.run('/rf-engine on');
  await tavern.newChat();
  const native = await play(tavern, messages);
  await tavern.newChat();
  const listened = await playWithListener(tavern, messages);
  const floors = await hostFloors(tavern, `Large${index}`, host.injected);
  await tavern.newChat();
  const nativeForgiving = await playForgiving(tavern, messages);
  await tavern.run('/rf-engine off');
  await tavern.run('/world state=off silent=true');

  const uuid = await importBook(tavern, `Large${index}`, book);
  await tavern.newChat();
  const [heapBefore, start] = [await heapMb(tavern), performance.now()];
  const campaign = await playWith(tavern, [uuid]);
  const loadMs = performance.now() - start;
  const heldMb = (await heapMb(tavern)) - heapBefore;
  const library = await play(tavern, messages);
  const { activeLorebookEntries } = (await tavern.messages()).at(-1).extra;
  if (activeLorebookEntries.some((entry) => entry.book !== uuid)) throw new Error('A native book is still active.');

  await tavern.newChat();
  await tavern.run(`/rf-campaign ${campaign.name}`);
  const libraryForgiving = await playForgiving(tavern, messages);
  for (const [way, played] of Object.entries({ library, native, libraryForgiving, nativeForgiving, listened }))
    if (played) assert.deepEqual(played.prompts, host.prompts, `${shape.name}, ${way}: the prompts differ.`);

  const afterEdits = [];
  for (const message of messages.slice(0, 5)) {
    await tavern.api.put(`/lorebooks/${uuid}/entries/1`, { content: `Edited. ${message}` });
    await tavern.say(message);
    afterEdits.push(await tavern.page.evaluate(() => globalThis.loreMs));
  }
  await tavern.run('/rf-campaign none');
  await tavern.api.delete(`/lorebooks/${uuid}`);

  const beside = (ms: number) => `${ms.toFixed(1)} (${Math.round(host.ms / ms)}x)`;
  return {
    book: shape.name,
    injected: host.injected,
    'host ms': Math.round(host.ms),
    'library ms': beside(library.ms),
    'after an edit': median(afterEdits).toFixed(1),
    'native ms': beside(native.ms),
    'native, with a listener': beside(listened.ms),
    'host copying the book': beside(floors.copyMs),
    'one count of the injected text': beside(floors.countMs),
    'counts, host / ours': `${host.counts} / ${library.counts}`,
    'waiting for counts, host / ours': `${host.countingMs.toFixed(0)} / ${library.countingMs.toFixed(0)}`,
    'forgiving / exact, library': libraryForgiving && (libraryForgiving.ms / library.ms).toFixed(2),
    'forgiving / exact, native': nativeForgiving && (nativeForgiving.ms / native.ms).toFixed(2),
    'load ms': Math.round(loadMs),
    'held MB': heldMb.toFixed(0),
  };
}

const only = process.env.ONLY?.split(',').map(Number);
await withTavern({ worlds: { Unused: { entries: {} } } }, async (tavern) => {
  await addStopwatch(tavern);
  await stopDryRuns(tavern);
  for (const [index, shape] of CASES.entries())
    if (only?.includes(index) ?? true) console.table(await measure(tavern, shape, index));
});
