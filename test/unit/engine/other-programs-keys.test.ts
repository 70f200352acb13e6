import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { whyNot } from '../../../shared/engine/explain/why-not';
import { KeyMatcher } from '../../../shared/engine/keys/key-matcher';
import { Haystack } from '../../../shared/engine/keys/scan-text';
import { wildcardSource } from '../../../shared/engine/keys/wildcards';
import { RULES } from '../../../shared/engine/rules';
import { scan } from '../../../shared/engine/scan';
import { excerptOf } from '../../../shared/record/excerpt';
import { aBook, aHostBook, anInput, fired, somePorts } from '../../support/engine';

const risu = (key, fields = {}) => ({ behavesAs: 'risuai', key: [key], ...fields });
const fullWord = (key) => risu(key, { content: '@@match_full_word\nLore.' });
const agnai = (key, fields = {}) => ({ behavesAs: 'agnai', key: [key], ...fields });

/** A chat of one message, scanned with its speaker's name in front. */
const saidBy = (name, text) => ({
  chat: { length: 1, textAt: () => `${name}: ${text}`, nameLengthAt: () => name.length + 2, countReplies: () => 0 },
});

describe.each([
  ['RisuAI', risu, 'reed bank', ['By the REEDBANK.', 'reed  bank', 'freed banker'], ['reed\nbank', 'reed-bank']],
  ['RisuAI', risu, 'tollhouse', ['the toll house'], ['toll, house']],
  ['RisuAI', risu, '갈대 숲', ['갈대숲으로 간다'], ['갈대와 숲']],
  ['RisuAI', risu, ' ', [], ['any words at all']],
  ["RisuAI's full words", fullWord, 'owl', ['Owl', 'an owl calls'], ['an owl.', 'owls', 'an\nowl', 'o wl']],
  ["RisuAI's full words", fullWord, 'barn owl', [], ['a barn owl calls']],
  ['Agnai', agnai, 'smith*', ['Smith', 'the smithy.'], ['goldsmith']],
  ['Agnai', agnai, '*smith', ['smith', 'goldsmith'], ['smiths']],
  ['Agnai', agnai, 'w?lf', ['wolf', 'WULF'], ['wlf', 'w lf', 'wolfs', 'wölf']],
  ['Agnai', agnai, 'old * road', ['the old salt road'], ['the old salt marsh road']],
  ['Agnai', agnai, 'red fox', ['a red fox'], ['a tired foxhound']],
  ['Agnai', agnai, 'St. Orrin', ['St Orrin'], ['St. Orrin']],
  ['Agnai', agnai, 'кот', [], ['это кот']],
])('in %s', (_, entryWith, key, found, missed) => {
  test(`the key ${JSON.stringify(key)} is found as it is there, whatever the World Info settings`, async () => {
    const book = aHostBook([entryWith(key)]);
    const firesOn = [];
    for (const text of [...found, ...missed]) {
      for (const on of [true, false]) {
        const uids = await fired(book, text, { settings: { caseSensitive: on, wholeWords: on } });
        if (uids.length > 0) firesOn.push(text);
      }
    }
    expect(firesOn).toEqual(found.flatMap((text) => [text, text]));
  });
});

test("an entry's own settings change the way, and a decorator wins over them", async () => {
  const book = aHostBook([
    risu('owl', { matchWholeWords: true }),
    risu('owl', { matchWholeWords: true, content: '@@match_partial_word\nLore.' }),
    risu('owl', { caseSensitive: true }),
    agnai('o?l', { matchWholeWords: false }),
    agnai('h?wl*', { caseSensitive: true }),
    { behavesAs: 'v3', key: ['owl'], content: '@@match_partial_word\nLore.' },
    { key: ['owl'], content: '@@match_partial_word\nLore.' },
  ]);
  expect(await fired(book, 'HOWLING')).toEqual([1, 3, 5]);
});

test("RisuAI reads each message alone, and not its speaker's name", async () => {
  const entries = [risu('Marlow'), risu('/^Hush/'), risu('/Marlow/'), fullWord('hush'), agnai('Marlow')];
  expect(await fired(aHostBook(entries), [], saidBy('Marlow', 'Hush now.'))).toEqual([1, 3, 4]);
  const across = [risu('toll house'), risu('/toll[^]*house/'), { key: ['/toll[^]*house/'] }];
  expect(await fired(aHostBook(across), ['house', 'toll'])).toEqual([2]);
});

test.each([
  [risu('tollhouse'), 'We pay at  the Toll House today.', 'Toll House'],
  [risu('reed bank'), 'On a wide reedbank.', 'reedbank'],
  [agnai('smith*'), 'The goldsmith left the Smithy.', 'Smithy'],
])('the words that matched are highlighted as the message has them (%#)', async (entry, mes, words) => {
  const { activations } = await scan(anInput(aHostBook([entry]), [], saidBy('Wren', mes)), somePorts());
  expect(excerptOf({ name: 'Wren', mes }, activations[0].cause.seen)).toMatchObject({ words });
});

test.each([
  [fullWord('owl'), 'An owl!', 'between-spaces'],
  [risu('barn owl', { matchWholeWords: true }), 'a barn owl calls', 'between-spaces'],
  [risu('Marlow'), 'Hush.', 'speaker'],
  [agnai('w?lf'), 'A werewolf.', 'inside-word'],
  [agnai('кот'), 'Это кот.', 'ascii-edges'],
  [agnai('St. Orrin'), 'To St. Orrin.', 'signs'],
])('"Why not?" names the rule that a key fell to (%#)', async (entry, text, near) => {
  const book = aHostBook([entry]);
  const input = anInput(book, [], saidBy('Marlow', text));
  const { obstacles } = await whyNot(book.get(0), [], { input, ports: somePorts() });
  expect(obstacles).toEqual([{ reason: 'near-key', key: entry.key[0], near }]);
});

const textOf = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength, size: 'max' });

test('a wildcard key matches exactly what the same key as a simple regex does', () => {
  let matched = 0;
  const texts = fc.array(textOf('aabbB1_ -é', 9), { minLength: 10 });
  const property = fc.property(textOf('ab**? -é', 7), fc.boolean(), texts, (key, wholeWords, all) => {
    const simple = key.trim().replaceAll('*', '\\w*').replaceAll('?', '\\w');
    const expected = new RegExp(wholeWords ? `\\b${simple}\\b` : simple, 'iu');
    const actual = new RegExp(wildcardSource(key, wholeWords), 'iu');
    const found = all.filter((text) => expected.test(text));
    matched += found.length;
    expect(all.filter((text) => actual.test(text))).toEqual(found);
  });
  fc.assert(property, { seed: 16, numRuns: 1500 });
  expect(matched).toBeGreaterThan(2000);
});

test('the index never loses a match of any kind of key', async () => {
  const letters = [...'aabAİıΣςßſé가’  \n\u0301\u1100.*?_', '🦊'];
  const anEntry = fc.record({
    behavesAs: fc.constantFrom('risuai', 'agnai'),
    key: textOf(letters, 4).map((key) => [key]),
    matchWholeWords: fc.constantFrom(null, true, false),
    caseSensitive: fc.constantFrom(null, true),
  });
  let indexedMatches = 0;
  const entries = fc.array(anEntry, { minLength: 30, maxLength: 30 });
  const rules = fc.constantFrom('sillytavern', 'roleforge');
  const property = fc.asyncProperty(entries, textOf(letters, 40), rules, async (fields, filler, rules) => {
    const book = aBook(fields, { rules, recursive_scanning: false });
    const text = `${filler} ${fields[0].key[0].replaceAll(' ', '')} ${[...fields[1].key[0]].join(' ')}`.trim();
    const input = anInput(book, text);
    const matcher = new KeyMatcher(RULES[rules], input.settings, somePorts());
    const haystack = new Haystack([{ origin: { in: 'inject' }, lead: '', text }]);
    const matches = book.candidates().filter((one) => matcher.hasPlainKey(one.entry.key[0], one, haystack));
    indexedMatches += matches.filter((one) => !book.alwaysChecked.has(one)).length;
    expect(await fired(book, text)).toEqual(matches.map(({ entry }) => entry.uid));
  });
  await fc.assert(property, { seed: 16, numRuns: 200 });
  expect(indexedMatches).toBeGreaterThan(500);
});

test('a scan looks only at the entries whose keys the text suggests', async () => {
  const entries = Array.from({ length: 500 }, (_, n) => [risu(`mile ${n} stone`), agnai(`*post${n}x?`)]).flat();
  const match = vi.spyOn(KeyMatcher.prototype, 'match');
  onTestFinished(() => match.mockRestore());
  expect(await fired(aHostBook(entries), 'From mile7stone to signpost9xy.')).toEqual([14, 19]);
  expect(match).toHaveBeenCalledTimes(2);
});

// As simple regexes, the first three of these keys would not finish in a lifetime.
test.each([
  ['stars between letters', `${'*a'.repeat(60)}*b`],
  ['stars between question marks', `a${'*?'.repeat(60)}b`],
  ['a run of stars', `a${'*'.repeat(150)}b`],
  ['a star in each word', `${'*a* '.repeat(40)}b`],
  ['a key past the limit', `${'*a'.repeat(50_000)}b`],
])('a wildcard key with %s cannot stall a scan', async (_, key) => {
  const book = aHostBook([agnai(key), agnai(key, { matchWholeWords: false })]);
  expect(await fired(book, [`b ${'a'.repeat(50_000)}`, `${'aaaaaaaa '.repeat(2000)}!b`])).toEqual([]);
});
