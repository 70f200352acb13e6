// Times import and export at two sizes, and the reading of files made to be slow.
import { gzipSync } from 'node:zlib';
import { LIMITS } from '../../shared/errors/limits';
import { Refusal } from '../../shared/errors/refusal';
import { diffBooks } from '../../shared/formats/diff-books';
import { EXPORT_FORMATS } from '../../shared/formats/format';
import { parseBook, readBook } from '../../shared/formats/read-book';
import { writeBook } from '../../shared/formats/write-book';
import { DEFAULT_SETTINGS } from '../../shared/lore/book';
import { newEntry } from '../../shared/lore/entry';

/** Processor time, which other work on the machine disturbs less than it does the clock. */
function timed(run) {
  const before = process.cpuUsage();
  const result = run();
  const { user, system } = process.cpuUsage(before);
  return { result, ms: Math.round((user + system) / 1000) };
}

function aBookOf(count) {
  const entries = Array.from({ length: count }, (_, uid) =>
    newEntry(uid, {
      key: [`place ${uid}`, `town ${uid}`],
      title_memo: `Place ${uid}`,
      content: `Lore ${uid}. `.repeat(12),
    }),
  );
  return {
    name: 'Atlas',
    description: '',
    settings: DEFAULT_SETTINGS.sillytavern,
    dormantSettings: {},
    foreign: {},
    entries,
  };
}

function roundTrips() {
  return [10_000, LIMITS.entriesInBook].flatMap((entries) => {
    const book = aBookOf(entries);
    return EXPORT_FORMATS.map((format) => {
      const written = timed(() => writeBook(book, format).bytes);
      const read = timed(() => parseBook(written.result, 'atlas'));
      const diffMs = timed(() => diffBooks(book, read.result)).ms;
      return {
        entries,
        format,
        MB: Math.round(written.result.length / 2 ** 20),
        exportMs: written.ms,
        importMs: read.ms,
        diffMs,
      };
    });
  });
}

const filled = (start, repeated, end = '') =>
  Buffer.from(start + repeated.repeat(Math.floor((LIMITS.fileBytes - 100) / repeated.length)) + end);

const SLOW_FILES = {
  'too many entries': () => filled('{"entries":[', '{},', '{}]}'),
  'too deep': () => filled('', '['),
  'millions of lists': () => filled('{"a":[', '[],', '[]]}'),
  'millions of numbers': () => filled('{"a":[', '1,', '1]}'),
  'cut off in one text': () => filled('{"entries":[{"key":["a"],"content":"', 'a'),
  'raw line breaks': () => filled('{"entries":[{"key":["a"],"content":"', '\n', '"}]}'),
  'millions of keys': () => filled('{"entries":[{"content":"a","key":"', 'a,', '"}]}'),
  'blank rows': () => filled('keys,content\n', '\r\n'),
  'one row of commas': () => filled('keys,content\n', ','),
  'a cell of quotes': () => filled('keys,content\na,"', '""', '"\n'),
  'gzip of 300 MB': () => gzipSync(Buffer.alloc(300 * 2 ** 20, ' ')),
};

async function answerTo(bytes) {
  try {
    return `entries: ${(await readBook(bytes, 'slow')).book.entries.length}`;
  } catch (error) {
    if (error instanceof Refusal) return error.message.slice(0, 70);
    throw error;
  }
}

console.table(roundTrips());
const answers = [];
for (const [file, make] of Object.entries(SLOW_FILES)) {
  const bytes = make();
  const start = performance.now();
  const answer = await answerTo(bytes);
  answers.push({ file, ms: Math.round(performance.now() - start), answer });
}
console.table(answers);
console.log(`Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
