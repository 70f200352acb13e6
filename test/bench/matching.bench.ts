// Forgiving matching against exact matching: hits and false hits, and the cost of a scan at 10,000 entries.
//   npx tsx test/bench/matching.bench.ts [corpus folder] [tuning|held-out]
// The folder holds `lorebooks/` with the books named below, and `stories/` as labelled-stories.ts reads it.
// Naming a half lists its mistakes.
// A line of matching/*.tsv is a book, the uids that a reader would want, and a message. A model wrote and labelled them.
import fs from 'node:fs';
import path from 'node:path';
import { EnglishMatcher } from '../../shared/engine/forgiving/english-matcher';
import { IndexedBook } from '../../shared/engine/indexed-book';
import { scan } from '../../shared/engine/scan';
import { readBook } from '../../shared/formats/read-book';
import { DEFAULT_SETTINGS } from '../../shared/lore/book';
import { fromNativeEntry } from '../../shared/lore/native-entry';
import { anInput, fired, somePorts } from '../support/engine';
import { readStories } from './labelled-stories';
import { largeBook, median, messagesFor } from './lore-step/workload';
import { CAST } from './matching/cast';

const FILES = {
  eldoria: 'st-eldoria.json',
  toaru: 'st-old-toaru.json',
  nightreign: 'book-nightreign.json',
  dnd: 'aidungeon-story-cards.json',
  aether: 'book-enable-disable.json',
};
const MODES = { exact: undefined, forgiving: new EnglishMatcher(() => true) };
/** The labels are for the message alone, not for what its entries would bring in. */
const NO_RECURSION = { recursive: false };
const [folder, listed] = process.argv.slice(2);

const indexed = (name: string, entries) =>
  new IndexedBook({ id: name, name, native: false, settings: DEFAULT_SETTINGS.sillytavern }, entries);

async function readBooks(): Promise<Record<string, IndexedBook>> {
  const books = { cast: indexed('cast', CAST) };
  for (const [name, file] of Object.entries(FILES)) {
    const { book } = await readBook(fs.readFileSync(path.join(folder, 'lorebooks', file)), file);
    books[name] = indexed(name, book.entries);
  }
  return books;
}

async function accuracy(books: Record<string, IndexedBook>, half: string): Promise<void> {
  const lines = fs
    .readFileSync(new URL(`matching/${half}.tsv`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const rows = {};
  for (const [name, labels, message] of lines.map((line) => line.split('\t'))) {
    const wanted = labels.split(',').filter(Boolean).map(Number);
    for (const [mode, forgiving] of Object.entries(MODES)) {
      const got = await fired(books[name], message, { forgiving, settings: NO_RECURSION });
      const hits = got.filter((uid) => wanted.includes(uid)).length;
      const group = `${name === 'cast' ? 'everyday names' : 'public books'}, ${mode}`;
      rows[group] ??= { messages: 0, wanted: 0, hits: 0, 'false hits': 0 };
      rows[group].messages++;
      rows[group].wanted += wanted.length;
      rows[group].hits += hits;
      rows[group]['false hits'] += got.length - hits;
      const wrong = hits < wanted.length || hits < got.length;
      if (half === listed && forgiving && wrong) console.log(`Wanted [${wanted}], got [${got}]: ${message}`);
    }
  }
  console.log(`The ${half} half, model-labelled:`);
  console.table(rows);
}

/** People wrote these stories with none of the books in mind, so no label is needed to see what each mode adds. */
async function unrelatedProse(books: Record<string, IndexedBook>): Promise<void> {
  const paragraphs = [...readStories(path.join(folder, 'stories')).stories.values()].flatMap((story) =>
    story.split(/\n\s*\n/),
  );
  const rows = {};
  for (const [name, book] of Object.entries(books)) {
    rows[name] = { exact: 0, forgiving: 0, 'as misspellings': 0 };
    for (const paragraph of paragraphs) {
      for (const [mode, forgiving] of Object.entries(MODES)) {
        const { activations } = await scan(
          anInput(book, paragraph, { forgiving, settings: NO_RECURSION }),
          somePorts(),
        );
        rows[name][mode] += activations.length;
        rows[name]['as misspellings'] += activations.filter(
          ({ cause }) => cause.leniencies?.[0].kind === 'spelling',
        ).length;
      }
    }
  }
  console.log(`Entries fired by ${paragraphs.length} paragraphs of unrelated stories:`);
  console.table(rows);
}

/** The engine alone. lore-step.bench.ts times the whole lore step in the browser. */
async function speed(): Promise<void> {
  const book = indexed('Large book', Object.values(largeBook({ size: 10_000 }).entries).map(fromNativeEntry));
  const start = performance.now();
  await MODES.forgiving.prepare([{ book, tier: 'global' }], () => undefined);
  console.log(`Indexing the words of 10,000 entries: ${Math.round(performance.now() - start)} ms`);
  const times = { exact: [], forgiving: [] };
  const messages = messagesFor(10_000, 1000);
  for (const at of messages.keys()) {
    for (const [mode, forgiving] of Object.entries(MODES)) {
      const before = performance.now();
      await fired(book, messages.slice(Math.max(0, at - 1), at + 1), { forgiving });
      times[mode].push(performance.now() - before);
    }
  }
  const [exact, forgiving] = [median(times.exact), median(times.forgiving)];
  console.log(
    `A scan: ${exact.toFixed(2)} ms exact, ${forgiving.toFixed(2)} ms forgiving (${(forgiving / exact).toFixed(2)}x)`,
  );
}

if (folder) {
  const books = await readBooks();
  for (const half of listed ? [listed] : ['tuning', 'held-out']) await accuracy(books, half);
  if (!listed) await unrelatedProse(books);
} else console.log('Accuracy was not measured: name the corpus folder.');
await speed();
