import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { FIXED_POSITIONS } from '../../../../shared/lore/position';
import { fired } from '../../../support/engine';
import {
  aCard,
  aPng,
  asBytes,
  base64,
  entriesOf,
  exportedJson,
  indexed,
  read,
  readFile,
  refusalOf,
} from '../book-files';

const firedIn = (book, messages, changes = {}) => fired(indexed(book), messages, changes);

const aRow = (fields) => ({
  key: 'reed bank',
  secondkey: '',
  comment: 'Reeds',
  content: 'They hide boats.',
  insertorder: 100,
  mode: 'normal',
  alwaysActive: false,
  selective: false,
  useRegex: false,
  ...fields,
});
const aFolder = (id, comment, fields = {}) =>
  aRow({ mode: 'folder', key: `\uf000folder:${id}`, comment, content: '', ...fields });

/** The card that RisuAI writes for these rows. */
function risuCard(rows, book = {}) {
  const entries = rows.map((row) => ({
    keys: row.key.split(',').map((key) => key.trim()),
    secondary_keys: row.selective ? row.secondkey.split(',').map((key) => key.trim()) : undefined,
    content: row.content,
    extensions: { risu_activationPercent: row.activationPercent },
    enabled: true,
    insertion_order: row.insertorder,
    constant: row.alwaysActive,
    selective: row.selective,
    name: row.comment,
    comment: row.comment,
    case_sensitive: row.extentions?.risu_case_sensitive ?? false,
    use_regex: row.useRegex,
    mode: row.mode,
    folder: row.folder,
  }));
  const data = { name: 'Heron', character_book: { entries, ...book }, extensions: { risuai: { bias: [] } } };
  return { spec: 'chara_card_v3', data };
}

describe.each([
  ['an export', (rows) => ({ type: 'risu', ver: 1, data: rows })],
  ['a bare list', (rows) => rows],
  ['a module', (rows) => ({ type: 'risuModule', name: 'Marsh', id: 'm', hideIcon: true, lorebook: rows })],
  ['a card', risuCard],
  ['a picture', (rows) => aPng(['tEXt', 'ccv3\0', base64(risuCard(rows))])],
  ['a CHARX', (rows) => zipSync({ 'card.json': asBytes(risuCard(rows)) })],
])("RisuAI's lorebook in %s", (_, fileOf) => {
  test('has its folders as folders, and its keys work as at home', async () => {
    const { book, warnings } = await readFile(
      fileOf([
        aFolder(1, 'Places'),
        aRow({ folder: '\uf000folder:2' }),
        aFolder(2, 'Marsh', { folder: '\uf000folder:1' }),
        aRow({ key: 'owl, ', selective: true, folder: 'gone' }),
        aRow({ key: '/^and\\/or|a/b/i', useRegex: true }),
        aRow({ key: 'owl', secondkey: 'dusk, dawn', selective: true }),
      ]),
    );
    const usual = { behavesAs: 'risuai', insertion_position: FIXED_POSITIONS.afterCharacter };
    expect(book.entries).toMatchObject([
      { ...usual, folder: 'Places/Marsh', title_memo: 'Reeds' },
      { ...usual, folder: '', key: ['owl'] },
      { key: ['/^and\\/or|a\\/b/i'] },
      { optional_filter: ['dusk', 'dawn'] },
    ]);
    expect(book.settings.recursive_scanning).toBe(true);
    expect(await firedIn(book, 'And/or: howling on the ReedBank.')).toEqual([1, 3, 4]);
    expect(warnings).toEqual([]);
  });

  test('of the first version has its chances and its names', async () => {
    const rows = [
      aRow({ activationPercent: 40, content: '<bot> and <char> see <user>.' }),
      aRow({ activationPercent: 0 }),
    ];
    const { book, warnings } = await readFile(fileOf(rows));
    expect(book.entries).toMatchObject([
      { probability: 40, useProbability: true, content: '{{char}} and {{char}} see {{user}}.' },
      { probability: 100 },
    ]);
    expect(warnings).toEqual([]);
  });

  test('says where a setting does not do what it seems to', async () => {
    const rows = [aRow({ extentions: { risu_case_sensitive: true } }), aRow({ key: '/owls?/i' })];
    const { book, warnings } = await readFile(fileOf(rows));
    expect(await firedIn(book, 'Owls on the REED BANK.')).toEqual([0, 1]);
    expect(warnings).toEqual([
      expect.stringContaining('any letter case'),
      expect.stringContaining('does not use regex'),
    ]);
  });
});

test('a percentage that is left in an entry of the second version counts only for SillyTavern', () => {
  const { book, asSillyTavern } = read([aRow({ activationPercent: 1, bookVersion: 2, content: '<bot>' })]);
  expect(book.entries).toMatchObject([{ probability: 100, content: '<bot>' }]);
  expect(asSillyTavern.book.entries).toMatchObject([{ probability: 1, behavesAs: 'sillytavern' }]);
});

test("a card's scan depth, budget, recursion and full words apply, and survive an export", async () => {
  const settings = { scan_depth: 3, token_budget: 900, recursive_scanning: false };
  const rows = [aRow({ key: 'owl' }), aRow({ key: 'owl', content: '@@match_partial_word\nIt hoots.' })];
  const { book, warnings, asSillyTavern } = read(
    risuCard(rows, { ...settings, extensions: { risu_fullWordMatching: true } }),
  );
  expect(warnings).toEqual([]);
  expect(asSillyTavern.book).toMatchObject({ settings: { scan_depth: null }, dormantSettings: settings });
  for (const one of [book, read(exportedJson(book, 'lorebook_v3')).book]) {
    expect(one.settings).toMatchObject(settings);
    expect(await firedIn(one, 'An owl.')).toEqual([1]);
    expect(await firedIn(one, ['An owl calls.', 'Hush.', 'Why?'])).toEqual([0, 1]);
  }
});

test("the report says that a card's default variables stay with its character", () => {
  const card = risuCard([aRow({ content: 'The sky is {{getvar::sky}}.' }), aRow({})]);
  card.data.extensions.risuai.defaultVariables = 'sky=grey';
  expect(read(card).warnings).toEqual([expect.stringMatching(/default variables .* \(1 entry/)]);
});

test('a row that keeps another entry on does so, and is not sent itself', () => {
  const child = aRow({ id: 'r', mode: 'child', key: '', content: '', alwaysActive: true });
  expect(entriesOf([aRow({ id: 'r' }), aRow({}), child])).toMatchObject([
    { constant: true },
    { constant: false },
    { enabled: false },
  ]);
});

test("a module's scripts are named, and a module without a lorebook is refused as such", () => {
  const module = { name: 'Marsh', regex: [{ in: 'a', out: 'b' }], trigger: [], assets: [['a', 'b', 'png']] };
  const { book, warnings } = read({ type: 'risuModule', module: { ...module, lorebook: [aRow({})] } });
  expect(book.name).toBe('Marsh');
  expect(warnings).toEqual([expect.stringMatching(/not applied: “regex”\.$/)]);
  expect(refusalOf({ type: 'risuModule', ...module }).message).toContain('module that holds no lorebook');
});

describe("Agnai's memory book", () => {
  const aMemory = (fields) => ({
    name: 'Smith',
    entry: 'One two three.',
    priority: 0,
    weight: 0,
    enabled: true,
    ...fields,
  });
  const aMemoryBook = (...entries) => ({ kind: 'memory', _id: 'b', userId: 'u', entries: entries.map(aMemory) });

  test('has wildcards and no recursion', async () => {
    const { book, warnings } = read(
      aMemoryBook({ keywords: ['*smith'], entry: 'See the forge.' }, { keywords: ['forge'] }),
    );
    expect(await firedIn(book, 'The Goldsmith waves.')).toEqual([0]);
    expect(warnings).toEqual([]);
  });

  test('gives the budget by priority and the place by weight', async () => {
    const { book } = read(
      aMemoryBook({ keywords: ['forge'], weight: 9, priority: 1 }, { keywords: ['forge'], weight: 2, priority: 2 }),
    );
    expect(book.entries.map((entry) => entry.insertion_order)).toEqual([9, 2]);
    expect(await firedIn(book, 'The forge.', { budget: 5 })).toEqual([1]);
  });

  test.each([
    [{ keywords: ['St. Orrin'] }, 'dropped from a key'],
    [{ keywords: ['кузнец'] }, 'stands alone'],
    [{ keywords: ['/smiths?/'] }, 'Agnai has none'],
    [{ keywords: ['smith'], constant: true }, '“constant” is kept but not applied'],
  ])('is reported where %j would surprise', (fields, words) => {
    expect(read(aMemoryBook(fields)).warnings).toEqual([expect.stringContaining(words)]);
  });
});

describe("V3's use_regex", () => {
  const withFlag = (fields) => read(aCard({ use_regex: true, ...fields }));

  test.each([
    [{ keys: ['boats?', 'and/or', '{{user}}'] }, ['/boats?/i', '/and\\/or/i', '{{user}}']],
    [{ keys: ['^Hush'], case_sensitive: true }, ['/^Hush/']],
    [{ keys: ['/boats?/', 'Mt. Orrin (north)'] }, ['/boats?/', 'Mt. Orrin (north)']],
    [{ keys: ['c++'] }, ['c++']],
    [{ keys: ['boats?'], use_regex: false }, ['boats?']],
    [{ keys: ['boats?'], id: 0, extensions: { display_index: 0 } }, ['boats?']],
  ])('reads %j as the keys %j', (fields, key) => {
    expect(withFlag(fields).book.entries).toMatchObject([{ key }]);
  });

  test('sets a constant and a filter aside only where the keys are patterns, and says so', () => {
    const fields = { constant: true, selective: true, secondary_keys: ['dusk'] };
    expect(withFlag(fields)).toMatchObject({ book: { entries: [{ constant: true, selective: true }] }, warnings: [] });
    const { book, warnings } = withFlag({ ...fields, keys: ['ferry|boat'] });
    expect(book.entries).toMatchObject([{ constant: false, selective: false, optional_filter: ['dusk'] }]);
    expect(warnings).toHaveLength(2);
  });
});
