import { describe, expect, test } from 'vitest';
import { FORMAT_NAMES } from '../../../shared/formats/format';
import { aWorkbook } from '../../support/containers';
import { aCard, read, readFile, worldInfo } from './book-files';

const TEXT = 'It sails at dusk.';
const cardEntry = (more) => ({ keys: ['ferry'], content: TEXT, enabled: true, ...more });
const rowsOf = (more) => [
  ['Keys', 'Content', ...Object.keys(more)],
  ['ferry', TEXT, ...Object.values(more)],
];

/** For each format, a file whose entry also has the fields `more`, and whose book, if it has fields, has `book`. */
const FILES = {
  sillytavern: (more, book) => ({ ...worldInfo({ addMemo: true, ...more }), ...book }),
  roleforge: (more, book) => ({ format: 'roleforge', entries: [{ key: ['ferry'], content: TEXT, ...more }], ...book }),
  character_card: (more, book) => ({
    spec: 'chara_card_v3',
    data: { character_book: { entries: [cardEntry(more)], ...book } },
  }),
  character_book: (more, book) => ({ entries: [cardEntry({ id: 'a1', ...more })], ...book }),
  lorebook_v3: (more, book) => ({ spec: 'lorebook_v3', data: { entries: [cardEntry(more)], ...book } }),
  chub: (more, book) => ({
    spec: 'chara_card_v2',
    data: { character_book: { entries: [cardEntry({ extensions: { weight: 10 }, ...more })], ...book } },
  }),
  novelai: (more, book) => ({ lorebookVersion: 5, entries: [{ keys: ['ferry'], text: TEXT, ...more }], ...book }),
  risuai: (more, book) => ({
    ...{ type: 'risu', ver: 1, ...book },
    data: [{ key: 'ferry', content: TEXT, mode: 'normal', bookVersion: 2, ...more }],
  }),
  agnai: (more, book) => ({ kind: 'memory', entries: [{ keywords: ['ferry'], entry: TEXT, ...more }], ...book }),
  tavern_helper: (more, book) => ({
    entries: [{ content: TEXT, strategy: { type: 'selective', keys: ['ferry'] }, ...more }],
    ...book,
  }),
  rolecall: (more, book) => ({
    schemaVersion: '1.0.0',
    lorebook: { entries: [{ content: TEXT, triggers: { primary: [{ keyword: 'ferry' }] }, ...more }], ...book },
  }),
  marinara: (more, book) => ({
    type: 'marinara_lorebook',
    data: { lorebook: { ...book }, entries: [cardEntry(more)] },
  }),
  janitorai: (more) => [{ key: ['ferry'], keysRaw: 'ferry', content: TEXT, activationMode: 'standard', ...more }],
  aidungeon: (more) => [{ keys: 'ferry', value: TEXT, type: 'place', ...more }],
  koboldai: (more) => [{ key: 'ferry', keyanti: '', content: TEXT, ...more }],
  backyard: (more) => ({ loreItems: [{ key: 'ferry', value: TEXT, ...more }] }),
  csv: (more) => `${rowsOf(more).join('\n')}\n`,
  xlsx: (more) => aWorkbook({ Lore: rowsOf(more) }),
  markdown: (more) =>
    `---\n${Object.entries({ cssclasses: 'wide', ...more })
      .map((pair) => `${pair.join(': ')}\n`)
      .join('')}---\n${TEXT}`,
};

describe.each(Object.keys(FORMAT_NAMES))('a file in the format %s', (format) => {
  const fileWith = (more, book?) => readFile(FILES[format](more, book), format === 'markdown' ? 'Ferry.md' : 'Ferry');
  // Backyard AI's place and budget are the program's own, so they are reported of every file.
  const always = format === 'backyard' ? [expect.any(String), expect.any(String)] : [];

  test('gives no warning where nothing is lost', async () => {
    expect(await fileWith({})).toMatchObject({ format, warnings: always });
  });

  test('has an unknown field with a value named, once', async () => {
    const file = await fileWith({ moonPhase: 'full' });
    expect(file).toMatchObject({ format, warnings: [...always, expect.stringContaining('moonPhase')] });
    expect(file.asSillyTavern?.warnings ?? file.warnings).toContainEqual(expect.stringContaining('moonPhase'));
  });

  test.each(['__proto__', 'constructor', 'toString'])('has a field called %s named like any other', async (name) => {
    const { book, warnings } = await fileWith({ [name]: 'full' });
    expect(warnings).toEqual([...always, expect.stringContaining(name)]);
    expect(JSON.stringify(book.entries[0].foreign)).toContain(`"${name}":"full"`);
  });
});

const WITH_BOOK_FIELDS = Object.keys(FILES).filter((format) => FILES[format].length === 2);

test.each(WITH_BOOK_FIELDS)('an unknown field of a book in the format %s is named', (format) => {
  expect(read(FILES[format]({}, { moonPhase: 'full' })).warnings).toEqual([
    'These fields of the book are kept but not applied: “moonPhase”.',
  ]);
});

const warningsOf = (...entries) => read(worldInfo(...entries)).warnings;

test('a field that is empty, off or only repeats another is not named', () => {
  const empty = { a: null, b: '', c: [], d: {}, e: false, f: 0, g: { h: [''] } };
  expect(warningsOf({ ...empty, keys: ['ferry'], enabled: true, disable: false, createdAt: 5 })).toEqual([]);
});

test('a second name with another value is named, and so is a switch that may turn the entry off', () => {
  expect(warningsOf({ keys: ['boat'], isActive: false })).toEqual([
    'The field “keys” is kept but not applied (1 entry: “ferry”).',
    'The field “isActive” is kept but not applied (1 entry: “ferry”).',
  ]);
});

test('a field inside another is named by its path', () => {
  expect(warningsOf({ extensions: { tides: { high: 1 }, roleforge: { later: 'x' } } })).toEqual([
    expect.stringContaining('“extensions.tides”'),
    expect.stringContaining('“extensions.roleforge.later”'),
  ]);
  const { warnings } = read(FILES.novelai({ contextConfig: { trimDirection: 'trimTop', moonPhase: 2 } }, {}));
  expect(warnings).toEqual([expect.stringContaining('“contextConfig.moonPhase”')]);
});

test('many unknown fields are all named, in a few lines', () => {
  const names = Array.from({ length: 60 }, (_, index) => `field${index}`);
  const warnings = warningsOf(Object.fromEntries(names.map((name) => [name, 1])));
  expect(warnings).toHaveLength(9);
  for (const name of names) expect(warnings.join()).toContain(`“${name}”`);
});

test('a book whose keys stand under an unknown name is called out first, and the name is given', () => {
  expect(read(worldInfo({ key: [''], cues: ['ferry'] }))).toMatchObject({
    cannotFire: true,
    warnings: [expect.stringContaining('No entry has a key'), expect.stringContaining('“cues”')],
  });
});

test.each([{ key: ['ferry'] }, { constant: true }, { vectorized: true }, { content: '@@activate\nAlways.' }])(
  'one entry with %j is a way to fire',
  (way) => expect(read(worldInfo({ key: [] }, { key: [], ...way })).cannotFire).toBe(false),
);

test('a decorator with no effect is named, unless it has a fallback', () => {
  const { warnings } = read(aCard({ content: '@@moon full\n@@depth deep\n@@sun\n@@@role user\nIt sails.' }));
  expect(warnings).toEqual([expect.stringContaining('“@@moon”'), expect.stringContaining('“@@depth”')]);
});

test('a card that SillyTavern would give the same prompt for has no differences', () => {
  expect(read(aCard({ position: 'before_char', case_sensitive: false })).asSillyTavern?.differences).toEqual([]);
  expect(read(aCard({ position: 'before_char', case_sensitive: true })).asSillyTavern?.differences).toEqual([
    expect.stringContaining('Case-Sensitive'),
  ]);
});
