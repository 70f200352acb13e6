import { describe, expect, test } from 'vitest';
import { timedPatterns } from '../../../server-plugin/ports/timed-patterns';
import { DEFAULT_WORLD_INFO_SETTINGS } from '../../../shared/checkup/checkup-context';
import { reversed } from '../../../shared/checkup/finding';
import { FILTER_LOGIC } from '../../../shared/lore/entry';
import { aBook, aHostBook, fired } from '../../support/engine';
import { applyChanges, findingsOf } from './run-checkup';

const key = ['ferry'];
const forbids = (...optional_filter) => ({ selective: true, selectiveLogic: FILTER_LOGIC.none, optional_filter });
const summary = async (book, options?) =>
  (await findingsOf(book, options)).map(({ severity, code, uid }) => `${severity} ${code} ${uid}`);
const words = (count) => 'tide '.repeat(count);

describe.each([
  ['error zero-probability', aBook, { key, useProbability: true, probability: 0 }, 'ferry'],
  ['error zero-probability', aHostBook, { key, useProbability: true, probability: Number.NaN }, 'ferry'],
  ['error scans-nothing', aHostBook, { key, depth: 0 }, 'ferry'],
  ['error filter-forbids-key', aBook, { key, ...forbids('FERRY', 'storm') }, 'ferry'],
  ['error filter-forbids-key', aBook, { key: ['red fox'], ...forbids('fox') }, 'red fox'],
  ['error filter-forbids-key', aBook, { key: ['/ferr(y|ies)/'], ...forbids('/ferr(y|ies)/') }, 'ferry'],
  ['warning filter-forbids-key', aHostBook, { key: ['red fox'], ...forbids('fox') }, 'red fox'],
  ['warning filter-forbids-key', aBook, { key: ['ferry', 'boat'], ...forbids('boat') }, 'boat'],
  ['error empty-filter-key', aHostBook, { key, selective: true, optional_filter: [''] }, 'ferry'],
  ['error broken-pattern', aBook, { key: ['/port/starboard/i'] }, 'port/starboard'],
  ['error broken-pattern', aBook, { key: ['/fore/aft/', '/port/starboard/'] }, 'port/starboard'],
  ['warning unmarked-pattern', aBook, { key: ['\\bferr(y|ies)\\b'] }, 'Ferries'],
  ['warning joined-keys', aHostBook, { key: ['渡し船，港'], matchWholeWords: false }, '港へ'],
  ...[
    'cat, dog',
    'cat,dog',
    'Cat, Dog',
    'cat; dog',
    'cat|dog',
    'cat / dog',
    'cat\ndog',
    'cat، dog',
    'room 1, dog',
    'AC/DC, dog',
  ].map((key) => [
    'warning joined-keys',
    aBook,
    { key: [key], content: 'A cat, dog and hen live here.' },
    'The dog barks.',
  ]),
  [
    'warning joined-keys',
    aBook,
    { key: ['ferry'], selective: true, optional_filter: ['dusk, dawn'] },
    'A ferry at dawn',
  ],
  ['warning word-edges', aHostBook, { key: ['王国'], matchWholeWords: true }, '第3王国'],
  ['note word-edges', aBook, { key: ['ספינה'] }, 'הספינה'],
])('%s (case %#)', (expected, makeBook, fields, text) => {
  test('keeps the entry out, until its fix is applied, and again once that is undone', async () => {
    const book = makeBook([fields]);
    const original = book.get(0).entry;
    expect(await summary(book)).toEqual([`${expected} 0`]);
    expect(await fired(book, text)).toEqual([]);

    const [{ fix }] = await findingsOf(book);
    applyChanges(book, fix.changes);
    expect(await summary(book)).toEqual([]);
    expect(await fired(book, text)).toEqual([0]);

    applyChanges(book, fix.changes.map(reversed));
    expect(book.get(0).entry).toEqual(original);
  });
});

test.each([
  ['error no-keys', {}],
  ['error no-keys', { key: [''] }],
  ['note never-activates', { key, content: '@@dont_activate\nText' }],
  ['error awaits-recursion', { key, delayUntilRecursion: 1, excludeRecursion: true }],
  ['error broken-pattern', { key: ['/(ferry/'] }],
  ['error broken-pattern', { key: ['/ferry/x'] }],
  ['error broken-pattern', { key: ['/fer{1'] }],
  ['error broken-pattern', { key, selective: true, optional_filter: ['/[a/'] }],
  ['warning empty-content', { key, content: ' \n' }],
  ['note empty-content', { content: '' }],
  ['error no-outlet-name', { key, insertion_position: 'Outlet' }],
  ['error no-position', { key, insertion_position: '' }],
  ['warning word-edges', { key: ['/\\bкот\\b/i'] }],
  ['warning common-key', { key: ['the'] }],
  ['warning common-key', { key: ['не'] }],
  ['warning common-key', { key: [' '] }],
  ['warning common-key', { key: ['/ferry|/'] }],
  ['note common-key', { key: ['/.*/'] }],
  ['error too-large', { key, content: words(5000) }],
  ['warning too-large', { key, content: words(2000) }],
])('finds %s in case %#', async (expected, fields) => {
  expect(await summary(aBook([fields]))).toEqual([`${expected} 0`]);
});

test.each([
  { key: ['Al', 'Paris, Texas', '1,000,000', 'AC/DC', '/roll', '{{char}}', 'C++'] },
  { key: ['/\\b(?:king|queen)s?\\b/i', '/(\\w+ )+of Ash/', '/.*ferry.*/', '/(ab|cd)+e/'] },
  { constant: true, key: ['the', '/(/'] },
  { vectorized: true },
  { content: '@@activate\nText' },
  { enabled: false, content: '' },
  { key, probability: 0 },
  { key, depth: 0 },
  { key, content: '', automationId: 'ring' },
  { key, ...forbids('ferry'), selective: false },
  { key: ['fox'], ...forbids('red fox', 'fo') },
  { key, ...forbids('ferry', 'storm'), selectiveLogic: FILTER_LOGIC.notAll },
  { key: ['the'], useProbability: true, probability: 5 },
  { key: ['王国'] },
  { key, content: words(5000), ignoreBudget: true },
])('reports nothing for valid entry %#', async (fields) => {
  expect(await summary(aBook([fields]), { findPattern: timedPatterns() })).toEqual([]);
});

test.each([
  [{ key: ['Al', 'an'], matchWholeWords: false }, { matchWholeWords: true }],
  [{ key: ['IT'] }, { caseSensitive: true }],
  [{ key: ['bell', 'the'] }, { key: ['bell'] }],
])('a common key gets the smallest fix, case %#', async (fields, to) => {
  const [{ fix }] = await findingsOf(aBook([fields]));
  expect(fix.changes[0].to).toEqual(to);
});

test("an imported book is checked with the user's settings, and a book made here is not", async () => {
  const entries = [{ key, delayUntilRecursion: 1 }];
  const settings = { ...DEFAULT_WORLD_INFO_SETTINGS, recursive: false };
  expect(await summary(aHostBook(entries), { settings })).toEqual(['warning awaits-recursion 0']);
  expect(await summary(aBook(entries), { settings })).toEqual([]);
});

test('entries that only inherit whole words share one note, whose fix skips those with a Latin key', async () => {
  const findings = await findingsOf(
    aHostBook([
      { key: ['王国'], content: '第3王国の話。' },
      { key: ['森', 'elf'], content: 'Ashの森2つ。' },
      { key: ['港'], content: 'Vex港の話。' },
    ]),
  );
  expect(findings).toMatchObject([{ uid: 0, related: [1, 2], fix: { changes: [{ uid: 0 }, { uid: 2 }] } }]);
  expect(findings[0].message).toContain('as in “3王国”');
});

test('a Japanese or Korean book whose own text never trips whole words gets no note', async () => {
  const entries = [
    { key: ['王国'], content: '王国は北にある。' },
    { key: ['세계'], content: '세계는 넓다.' },
  ];
  expect(await summary(aHostBook(entries))).toEqual([]);
});

test('only an exact copy is offered to be switched off, and a short text under other keys is not reported', async () => {
  const content = 'It leaves at dawn.';
  const findings = await findingsOf(
    aBook([
      { key, content },
      { key, content, title_memo: 'Copy' },
      { key: ['ferry', 'boat'], content },
      { key: ['coach'], content },
      { key, content: 'It leaves at noon.' },
    ]),
  );
  expect(findings.map(({ uid, severity, related, fix }) => [uid, severity, related, fix?.changes[0].to])).toEqual([
    [1, 'warning', [0], { enabled: false }],
    [2, 'warning', [0], undefined],
    [4, 'note', [0], undefined],
  ]);
});

test('a uid that repeats in a file is named', async () => {
  const book = Object.assign(aHostBook([{ key }, { key: ['boat'] }]), { duplicateUids: new Map([[1, 0]]) });
  expect(await summary(book)).toEqual(['warning repeated-uid 1']);
});

test('constants that fill the budget are one finding, on the largest', async () => {
  const book = aHostBook([{ constant: true, content: words(30) }, { constant: true, content: words(40) }, { key }]);
  expect(await findingsOf(book, { budget: 100 })).toMatchObject([
    { code: 'constants-fill-budget', uid: 1, related: [0] },
  ]);
  expect(await findingsOf(book, { budget: 200 })).toEqual([]);
});

test('a chain is a flood only as far as recursion may follow it', async () => {
  const chain = Array.from({ length: 20 }, (_, at) => ({ key: [`link${at}`], content: `See link${at + 1}.` }));
  expect(await findingsOf(aHostBook(chain))).toMatchObject([
    { code: 'recursion-flood', uid: 0, related: { length: 19 } },
  ]);
  expect(await findingsOf(aBook(chain))).toEqual([]);
});

test.each(['/(a+)+$/', '/^ferry (\\w+\\s?)*$/i', '/(?:x|xx)+y/', '/(\\d+,?)+%/', '/.*.*.*ferry/', '/(а+)*б/u'])(
  'the pattern %s is found to run away',
  async (pattern) => {
    const findings = await summary(aBook([{ key: [pattern] }]), { findPattern: timedPatterns() });
    expect(findings).toEqual(['error runaway-pattern 0']);
  },
);

test('after eight runaways no more patterns are tried, and no untried one is reported as a runaway', async () => {
  let runs = 0;
  const findPattern = async () => ++runs && 'runaway';
  const book = aBook(Array.from({ length: 500 }, (_, at) => ({ key: [`/(a+)+${at}/`] })));
  const findings = await findingsOf(book, { findPattern });
  expect(runs).toBe(8);
  expect(findings.slice(7)).toMatchObject([
    { code: 'runaway-pattern', uid: 7 },
    { code: 'untested-patterns', uid: 8, related: { length: 491 } },
  ]);
});

test.each([
  '/cat, dog/i',
  '/a{1,2}|b;c/',
  '(cat|dog)s',
  '/cat, (dog',
  '{{random:cat,dog}}',
  '10,000 oars',
  'March 3, 1850',
  'AC/DC',
  'Washington, D.C.',
])('the key %s is not taken for a list', async (key) => {
  const book = aBook([{ key: [key], content: 'It lies in Washington, D.C.' }]);
  expect((await summary(book)).join()).not.toContain('joined-keys');
});
