// The check-up and the replay, in Node: how their cost follows the book and the chat, and how long they block the thread.
import { timedPatterns } from '../../server-plugin/ports/timed-patterns';
import { checkBook } from '../../shared/checkup/check-book';
import { DEFAULT_WORLD_INFO_SETTINGS } from '../../shared/checkup/checkup-context';
import { replay } from '../../shared/checkup/replay/replay';
import { indexInSlices } from '../../shared/engine/indexed-book';
import { type Pause, timeSlices } from '../../shared/engine/time-slices';
import { DEFAULT_SETTINGS } from '../../shared/lore/book';
import { type Entry, newEntry } from '../../shared/lore/entry';
import { fromNativeEntry } from '../../shared/lore/native-entry';
import { anInput, somePorts } from '../support/engine';
import { largeBook, messagesFor, type Shape } from './lore-step/workload';

const label = { id: 'Large book', name: 'Large book', native: false, settings: DEFAULT_SETTINGS.sillytavern };
const entriesOf = (shape: Shape) => Object.values(largeBook(shape).entries).map(fromNativeEntry);

async function time(name: string, work: (pause: Pause) => Promise<string>): Promise<void> {
  const start = performance.now();
  let [lastTick, longest] = [start, 0];
  const tick = () => {
    longest = Math.max(longest, performance.now() - lastTick);
    lastTick = performance.now();
  };
  const ticking = setInterval(tick);
  const outcome = await work(timeSlices());
  tick();
  clearInterval(ticking);
  console.log(`${name}: ${Math.round(lastTick - start)} ms, longest hold ${Math.round(longest)} ms (${outcome})`);
}

const timeCheck = (name: string, entries: readonly Entry[]) =>
  time(`Indexing and checking ${name}`, async (pause) => {
    const book = await indexInSlices(label, entries, pause);
    const options = { settings: DEFAULT_WORLD_INFO_SETTINGS, budget: 2048, findPattern: timedPatterns(), pause };
    return `${(await checkBook(book, options)).length} findings`;
  });

const many = (size: number, keyOf: (uid: number) => string) =>
  Array.from({ length: size }, (_, uid) => newEntry(uid, { key: [keyOf(uid)], content: `The harbour, part ${uid}.` }));

for (const size of [1000, 10_000, 100_000]) await timeCheck(`${size} entries`, entriesOf({ size }));
await timeCheck('10000 entries, a tenth with patterns', entriesOf({ size: 10_000, patterns: 0.1 }));
await timeCheck(
  '10000 entries that all call each other',
  many(10_000, () => 'harbour'),
);
await timeCheck(
  '10000 runaway patterns',
  many(10_000, (uid) => `/(a+)+${uid}/`),
);

const book = await indexInSlices(label, entriesOf({ size: 10_000 }), timeSlices());
for (const length of [500, 5000]) {
  const messages = messagesFor(10_000, length).map((mes, at) => ({ name: 'Wren', mes, is_user: at % 2 === 0 }));
  await time(`Replaying ${length} messages through 10000 entries`, async (pause) => {
    const input = anInput(book, [], { budget: 2048 });
    const { replies } = await replay({
      messages,
      input,
      pause,
      ports: somePorts(),
      linesOf: (lines) => ({ textAt: (back) => lines.at(-1 - back)?.mes ?? '' }),
      speakerOf: () => input.speaker,
    });
    return `${replies.length} replies`;
  });
}
