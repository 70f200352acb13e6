import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_WORLD_INFO_SETTINGS } from '../../../shared/checkup/checkup-context';
import { seededRandom } from '../../../shared/engine/seeded-random';
import { BEHAVIOURS } from '../../../shared/lore/entry';
import { RULE_SETS } from '../../../shared/lore/rule-set';
import { aBook, fired } from '../../support/engine';
import { applyChanges, findingsOf } from './run-checkup';

const WORDS = [
  'fox',
  'Fox',
  'red fox',
  'red',
  'foxhound',
  'кот',
  'который',
  '王国',
  "o'er",
  'o’er',
  'fox!',
  '{{user}}',
];
const word = fc.constantFrom(...WORDS);
const keys = fc.array(fc.oneof(word, word, fc.constantFrom('', ' ', '/fox/', '/fo+x/i', '/(/', 'user')), {
  maxLength: 2,
});
const text = fc
  .array(fc.oneof(word, fc.constantFrom(' ', ' ', 'ti', 'Wren')), { maxLength: 8 })
  .map((parts) => parts.join(''));
const decorator = fc.constantFrom(
  ...['activate', 'dont_activate', 'recursive', 'unrecursive', 'no_recursive_search', 'keep_activate_after_match'],
  ...['scan_depth 0', 'scan_depth 2', 'probability 0', 'probability 100', 'match_full_word', 'additional_keys fox'],
);
const decorated = fc
  .tuple(fc.array(decorator, { minLength: 1, maxLength: 3 }), text)
  .map(([lines, body]) => [...lines.map((line) => `@@${line}`), body].join('\n'));
const rarely = (value, otherwise) => fc.constantFrom(otherwise, otherwise, otherwise, otherwise, otherwise, value);
const stated = fc.constantFrom(null, true, false);

const entry = fc.record({
  key: keys,
  optional_filter: keys,
  selective: fc.boolean(),
  selectiveLogic: fc.constantFrom(0, 1, 2, 2, 3),
  behavesAs: fc.constantFrom('sillytavern', 'sillytavern', ...BEHAVIOURS),
  content: fc.oneof(text, text, decorated, fc.constant('a '.repeat(90))),
  constant: rarely(true, false),
  useProbability: fc.boolean(),
  probability: fc.constantFrom(0, 50, 100, 100, 100),
  depth: fc.constantFrom(null, null, null, 0, 1),
  delayUntilRecursion: fc.constantFrom(0, 0, 0, 1, 2),
  excludeRecursion: rarely(true, false),
  preventRecursion: rarely(true, false),
  ignoreBudget: rarely(true, false),
  caseSensitive: stated,
  matchWholeWords: stated,
});
const bookSettings = fc.record({
  rules: fc.constantFrom(...RULE_SETS),
  scan_depth: rarely(0, null),
  token_budget: rarely(30, null),
  recursive_scanning: stated,
  recursion_limit: fc.constantFrom(null, null, 0, 2),
});
const userSettings = fc
  .record({
    depth: rarely(0, 2),
    minActivations: rarely(2, 0),
    recursive: fc.boolean(),
    maxPasses: fc.constantFrom(0, 0, 1, 3),
    caseSensitive: fc.boolean(),
    wholeWords: fc.boolean(),
  })
  .map((settings) => ({ ...DEFAULT_WORLD_INFO_SETTINGS, ...settings }));
const entries = fc.array(entry, { minLength: 4, maxLength: 10 });

test('an entry that is said never to fire is brought in by no chat', async () => {
  const reasons = new Set();
  const chats = fc.array(fc.array(text, { minLength: 1, maxLength: 3 }), { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(
    entries,
    bookSettings,
    userSettings,
    chats,
    async (all, own, settings, someChats) => {
      const book = aBook(all, own);
      const dead = (await findingsOf(book, { settings, budget: 40 })).filter(({ neverFires }) => neverFires);
      const calls = dead.flatMap(({ uid }) => all[uid].key.flatMap((key) => [[key], [`ti${key}hound`]]));
      for (const chat of [...someChats, ...calls]) {
        const activations = await fired(book, chat, { settings, budget: 40 }, { random: seededRandom(chat.length) });
        expect(dead.filter(({ uid }) => activations.includes(uid))).toEqual([]);
      }
      for (const { code } of dead) reasons.add(code);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 400 });
  expect(reasons.size).toBe(8);
});

test('a fix that is offered removes its finding, or moves it on to another key or cause', async () => {
  const property = fc.asyncProperty(entries, bookSettings, userSettings, async (all, own, settings) => {
    for (const { fix, uid, code, message } of await findingsOf(aBook(all, own), { settings })) {
      if (!fix) continue;
      const book = aBook(all, own);
      applyChanges(book, fix.changes);
      expect(await findingsOf(book, { settings })).not.toContainEqual(expect.objectContaining({ uid, code, message }));
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});

test('every entry that a flood names is let in by one mention of its key', async () => {
  let floods = 0;
  const mentions = fc.array(fc.nat(15), { minLength: 1, maxLength: 4 });
  const linked = fc.record({ mentions, excludeRecursion: rarely(true, false), preventRecursion: rarely(true, false) });
  const web = fc.array(linked, { minLength: 16, maxLength: 16 });
  const property = fc.asyncProperty(web, bookSettings, userSettings, async (all, own, settings) => {
    const written = all.map(({ mentions: named, ...flags }, uid) => ({
      ...flags,
      key: [`Name${uid}`],
      content: named.map((other) => `${other % 5 ? 'Name' : 'name'}${other}`).join(' '),
    }));
    const book = aBook(written, { ...own, token_budget: null });
    const flood = (await findingsOf(book, { settings })).find(({ code }) => code === 'recursion-flood');
    // At depth 0 the mention itself is not read.
    if (!flood || own.scan_depth === 0 || settings.depth === 0) return;
    floods++;
    expect(await fired(book, `Name${flood.uid}`, { settings })).toEqual(expect.arrayContaining(flood.related));
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
  expect(floods).toBeGreaterThan(20);
});
