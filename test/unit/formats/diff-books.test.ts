import { describe, expect, test } from 'vitest';
import { diffBooks } from '../../../shared/formats/diff-books';
import { aBook, exportedText, read } from './book-files';

const diffWith = (book, newer) => diffBooks(book, read(exportedText(newer, 'roleforge')));

const ferry = { title_memo: 'Ferry', content: 'It sails at dusk.' };
const toll = { title_memo: 'Toll', content: 'Two coins.' };
const gull = { title_memo: 'Gull', content: 'It steals bread.' };
const nothingDiffers = { added: [], changed: [], removed: [] };

test('a book does not differ from itself, even with duplicate and blank entries in it', () => {
  const entries = [ferry, ferry, {}, {}];
  expect(diffWith(aBook(entries), aBook(entries))).toMatchObject(nothingDiffers);
});

test('a changed entry names the fields that changed', () => {
  const { changed } = diffWith(
    aBook([ferry, toll]),
    aBook([ferry, { ...toll, content: 'Three coins.', key: ['toll'] }]),
  );
  expect(changed).toMatchObject([{ current: toll, incoming: { content: 'Three coins.' }, fields: ['key', 'content'] }]);
});

test('an entry put in front of a list numbered by position is the only change', () => {
  expect(diffWith(aBook([ferry, toll]), aBook([gull, ferry, toll]))).toMatchObject({
    ...nothingDiffers,
    added: [gull],
  });
});

test('an entry with a new uid is paired by its title or by its text', () => {
  const incoming = aBook([
    { ...ferry, uid: 7, content: 'It sank.' },
    { ...toll, uid: 8, title_memo: 'Fare' },
  ]);
  expect(diffWith(aBook([ferry, toll, gull]), incoming)).toMatchObject({
    added: [],
    changed: [
      { current: ferry, fields: ['content'] },
      { current: toll, fields: ['title_memo'] },
    ],
    removed: [gull],
  });
});

test('an entry rewritten completely is paired by its uid', () => {
  expect(diffWith(aBook([ferry]), aBook([gull]))).toMatchObject({
    ...nothingDiffers,
    changed: [{ current: ferry, incoming: gull }],
  });
});

describe('a file without uids', () => {
  const FILES = {
    CSV: (title, key, text) => `Title,Keys,Content\n${title},"${key}",${text}\n`,
    "CSV in RoleForge's terms": (title, key, text) => `title_memo,key,content\n${title},"${key}",${text}\n`,
    'World Info as a list': (comment, key, content) => ({ entries: [{ comment, key, content }] }),
    'World Info as a map': (comment, key, content) => ({ entries: { 0: { comment, key, content } } }),
    'hand-written': (title, keywords, text) => [{ title, keywords, text }],
    RoleForge: (title_memo, key, content) => ({ format: 'roleforge', entries: [{ title_memo, key, content }] }),
    card: (comment, keys, content) => ({ data: { character_book: { entries: [{ comment, keys, content }] } } }),
    'character book': (comment, keys, content) => ({ entries: [{ comment, keys, content }] }),
    'Lorebook V3': (comment, keys, content) => ({
      spec: 'lorebook_v3',
      data: { entries: [{ comment, keys, content }] },
    }),
    NovelAI: (displayName, keys, text) => ({ lorebookVersion: 5, entries: [{ displayName, keys, text }] }),
    RisuAI: (comment, key, content) => ({ type: 'risu', data: [{ comment, key, content }] }),
    Agnai: (name, keywords, entry) => ({ kind: 'memory', entries: [{ name, keywords, entry }] }),
    'AI Dungeon': (title, keys, value) => [{ title, keys, value }],
    KoboldAI: (comment, key, content) => ({ worldinfo: [{ comment, key, content }] }),
  };
  const book = aBook([
    {
      ...ferry,
      key: ['ferry', 'boat'],
      optional_filter: ['dusk'],
      selective: true,
      selectiveLogic: 1,
      enabled: false,
      constant: true,
      insertion_order: 7,
      insertion_position: '@D:2 user',
      probability: 40,
      depth: 9,
      caseSensitive: true,
      group: 'boats',
      groupWeight: 3,
      sticky: 2,
      displayIndex: 12,
      additional_matching_sources: ['scene', 'persona'],
      extensions: { colour: 'red' },
      foreign: { mood: 'grey' },
    },
  ]);
  const [current] = book.entries;
  const updatedBy = (file) => diffBooks(book, read(file)).changed.map(({ updated }) => updated);

  describe.each(Object.entries(FILES))('%s', (_, aFile) => {
    test('adds a new entry, whatever stands at its place in the book', () => {
      const pairing = diffBooks(book, read(aFile('Gull', ['gull'], 'Loud.')));
      expect(pairing).toMatchObject({ added: [{ title_memo: 'Gull' }], changed: [], removed: [current] });
    });

    test.each([
      ['title', 'FERRY', ['barge']],
      ['keys', 'Barge', ['Boat', 'ferry']],
    ])('finds an entry by its %s, and leaves the fields that it lacks', (_, title_memo, key) => {
      expect(updatedBy(aFile(title_memo, key, 'It sank.'))).toEqual([
        { ...current, title_memo, key, content: 'It sank.' },
      ]);
    });
  });

  test.each([
    ['Group', '', { group: '' }],
    ['Case sensitive', '', { caseSensitive: null }],
    ['Depth', '5', { insertion_position: '@D:5 user', foreign: { mood: 'grey', depth: 5 } }],
    ['Position', 'after', { insertion_position: 'After Char Defs' }],
    ['Position', '4', {}],
    ['Probability', '10', { probability: 10, useProbability: true }],
    ['Order', 'high', { foreign: { mood: 'grey', Order: 'high' } }],
    ['Match scenario', 'yes', { additional_matching_sources: ['scene', 'persona', 'scenario'] }],
  ])('a column “%s” with “%s” changes only what it says', (column, cell, changes) => {
    const updated = updatedBy(`Title,Content,${column}\nFerry,It sank.,${cell}\n`);
    expect(updated).toEqual([{ ...current, content: 'It sank.', ...changes }]);
  });

  test('a title is found whatever spaces and form of accents it was saved with', () => {
    const file = read('Title,Content\nZoe\u0308\u00a0Voss,She rows.\n');
    expect(diffBooks(aBook([{ title_memo: 'Zoë Voss' }]), file)).toMatchObject({ added: [], changed: [{}] });
  });

  test('a row that fits several entries equally overwrites none', () => {
    const bells = aBook([ferry, toll].map((entry) => ({ ...entry, key: ['bell'] })));
    expect(diffBooks(bells, read('Keys,Content\nbell,It rings.\n'))).toMatchObject({ added: [{}], changed: [] });
  });

  test('a uid that every row repeats identifies none', () => {
    const file = read('uid,Keys,Content\n0,gull,Loud.\n0,fog,Thick.\n');
    expect(diffBooks(book, file)).toMatchObject({ added: [{}, {}], changed: [] });
  });
});
