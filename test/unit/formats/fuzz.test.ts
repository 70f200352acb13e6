import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { readRows } from '../../../shared/formats/csv/rows';
import { parseJson } from '../../../shared/formats/json/parse-json';
import { aBook, aCard, aPng, asBytes, base64, exportedText, refusalOfFile, worldInfo } from './book-files';
import { expectRefusedOrValid, mangled, unlessRefused } from './damage';

const RUNS = { seed: 11, numRuns: 400 };

const card = aCard({ id: 1, extensions: { position: 4, depth: 2 } }, { id: 2 });
const book = aBook([
  { key: ['café'], content: 'One,\n"two".' },
  { key: ['toll'], content: 'Three.' },
]);
const WHOLE_ONLY = {
  JSON: asBytes(worldInfo({ content: 'Zoë said "no" \\ 夜' }, { order: -1.5e3, constant: true })),
  PNG: aPng(['zTXt', 'chara\0\0', deflateSync(base64(card))]),
  CHARX: zipSync({ 'card.json': asBytes(card) }, { mtime: '2020-02-02' }),
};
const SAMPLES = {
  ...WHOLE_ONLY,
  CSV: asBytes(exportedText(book, 'csv')),
  'RoleForge JSON': asBytes(exportedText(book, 'roleforge')),
};

test.each(Object.entries(WHOLE_ONLY))('%s that is cut off anywhere is refused', async (_, bytes) => {
  for (let length = 0; length < bytes.length; length++) await refusalOfFile(bytes.subarray(0, length));
});

test.each(Object.entries(SAMPLES))('damaged %s is refused or gives a valid book', (_, bytes) =>
  fc.assert(fc.asyncProperty(mangled(bytes), expectRefusedOrValid), RUNS),
);

test('any value in any field of any format is refused or gives a valid book', async () => {
  const name = fc.constantFrom(
    ...'uid id key keys keywords keysecondary secondkey keyanti content text entry value comment name position insertion_position depth role order selective selectiveLogic probability activationPercent sticky delayUntilRecursion triggers characterFilter extensions contextConfig loreBiasGroups groupWeight title_memo roleforge_foreign'.split(
      ' ',
    ),
  );
  const entries = fc.array(fc.dictionary(name, fc.jsonValue({ maxDepth: 2 }), { maxKeys: 12 }), {
    minLength: 1,
    maxLength: 3,
  });
  const wrap = fc.constantFrom(
    (entries) => entries,
    (entries) => ({ entries: { ...entries } }),
    (entries) => aCard(...entries),
    (entries) => worldInfo(...entries),
    (entries) => ({ format: 'roleforge', entries }),
    (entries) => ({ lorebookVersion: 4, entries, categories: entries }),
    (entries) => ({ kind: 'memory', entries }),
    (data) => ({ type: 'risu', data }),
    (worldinfo) => ({ worldinfo }),
    (storyCards) => ({ storyCards }),
  );
  await fc.assert(
    fc.asyncProperty(entries, wrap, (list, asFile) => expectRefusedOrValid(asFile(list))),
    RUNS,
  );
});

test('valid JSON is parsed as it stands, with no warning', () => {
  const property = fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.nat(2), (value, indent) => {
    const text = JSON.stringify(value, null, indent);
    expect(JSON.stringify(parseJson(text, expect.fail), null, indent)).toBe(text);
  });
  fc.assert(property, RUNS);
});

test('any run of JSON tokens is parsed or refused, and never reaches the built-in parser broken', async () => {
  const token = fc.constantFrom(
    ...'{}[],:"\\\n 1-.e\u00a0',
    '"a"',
    '"a":',
    '"0":',
    '/*',
    '*/',
    '//',
    'null',
    'NaN',
    '\\u12',
  );
  const texts = fc.array(token, { maxLength: 10 }).map((tokens) => tokens.join(''));
  const property = fc.asyncProperty(texts, async (text) => {
    for (const whole of [text, `[${text}]`, `{"0":${text}}`, `["${text}"]`])
      await unlessRefused(() => parseJson(whole, () => {}));
  });
  await fc.assert(property, { ...RUNS, numRuns: 3000 });
});

test('a table that Papa Parse wrote is read back cell for cell', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a ,;\t|"\n夜') });
  const property = fc.property(
    fc.array(fc.tuple(cell, cell, cell), { minLength: 1 }),
    fc.constantFrom(...',;\t|'),
    (rows, delimiter) => {
      const text = Papa.unparse(rows, { delimiter, newline: '\n' });
      expect([...readRows(text, delimiter)].map(({ cells }) => cells)).toEqual(rows);
    },
  );
  fc.assert(property, RUNS);
});
