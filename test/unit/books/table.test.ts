import '../../support/translation';
import fc from 'fast-check';
import { range } from 'lodash-es';
import { expect, test } from 'vitest';
import { updatesOf } from '../../../client-extension/features/books/bulk/changes';
import { createReplacer } from '../../../client-extension/features/books/bulk/replacing';
import { searchWords } from '../../../client-extension/features/books/search/search-words';
import { filterEntries, searchEntries } from '../../../client-extension/features/books/table/filtering';
import { movedSpan, nextGap, withMoved } from '../../../client-extension/features/books/table/reordering';
import { sortEntries } from '../../../client-extension/features/books/table/sorting';
import { newEntry } from '../../../shared/lore/entry';

const book = (...entries) => entries.map((fields, uid) => newEntry(uid, fields));
const uids = (entries) => entries.map(({ uid }) => uid);

test.each([
  ['ferry', [1, 0]],
  ['DUSK ferry', [0]],
  ['"at dusk"', [0]],
  ['"dusk at"', []],
  ['cafe\u0301', [2]],
  ['#2', [2]],
  ['.*', []],
  ['rain', [2]],
])('searching for %s finds %j, with the entries that are named so first', (query, expected) => {
  const entries = book(
    { content: 'The ferry sails at dusk.' },
    { key: ['Ferry'] },
    { title_memo: 'Café', group: 'rain' },
  );
  const words = searchWords(query);
  expect(uids(searchEntries(entries, words, true))).toEqual(expected);
});

test.each([
  [{ group: 'rain' }, [0]],
  [{ group: '' }, [2]],
  [{ strategy: 'constant' }, [1]],
  [{ state: 'broken' }, [2]],
  [{ strategy: 'normal', state: 'disabled' }, [0]],
])('the filter %j keeps %j', (filter, expected) => {
  const entries = book(
    { group: 'wind, rain', enabled: false },
    { group: 'rainbow', constant: true, enabled: false },
    { optional_filter: ['/(/'] },
  );
  expect(uids(filterEntries(entries, filter))).toEqual(expected);
});

test('text sorts with its numbers by value, and blanks last in both directions', () => {
  const entries = book({ group: '' }, { group: 'act 10' }, { group: 'Act 2' });
  expect(uids(sortEntries(entries, { by: 'group', descending: false }))).toEqual([2, 1, 0]);
  expect(uids(sortEntries(entries, { by: 'group', descending: true }))).toEqual([1, 2, 0]);
});

test('a move keeps every row and the order of the others, and writes only a range that has the same rows', () => {
  const before = range(12);
  const move = fc.property(fc.subarray(before, { minLength: 1 }), fc.nat(12), (moving, gap) => {
    const after = withMoved(before, new Set(moving), gap);
    const start = after.indexOf(moving[0]);
    expect(after.slice(start, start + moving.length)).toEqual(moving);
    expect(after.toSpliced(start, moving.length)).toEqual(before.filter((uid) => !moving.includes(uid)));
    const span = movedSpan(before, after);
    expect(before.toSpliced(Math.min(...span, 12), span.length, ...span)).toEqual(after);
  });
  fc.assert(move, { seed: 5 });
});

test('an arrow key carries a selection past one other row', () => {
  const [rows, moving] = [range(5), new Set([1, 2])];
  expect(withMoved(rows, moving, nextGap(rows, moving, 1, 1))).toEqual([0, 3, 1, 2, 4]);
  expect(withMoved(rows, moving, nextGap(rows, moving, 2, -1))).toEqual([1, 2, 0, 3, 4]);
});

test.each([
  [{ find: 'ann', replaceWith: '$&' }, 'Ann and Joanna', '$& and Jo$&a'],
  [{ find: 'Ann', replaceWith: 'Eve', wholeWords: true }, 'Ann, Année', 'Eve, Année'],
  [{ find: 'ann', replaceWith: 'eve', matchCase: true }, 'Ann ann', 'Ann eve'],
  [{ find: '{{user}} - (a.', replaceWith: 'x' }, '{{user}} - (a. {{user}} - (ab', 'x {{user}} - (ab'],
])('replacing with %j turns "%s" into "%s"', (options, content, expected) => {
  expect(createReplacer({ within: ['text'], ...options })(newEntry(0, { content }))).toEqual({ content: expected });
});

test('a replacement names only what it changes, and drops a key that it empties', () => {
  const entries = book({ key: ['Ann', ' bell '], content: 'A bell.' }, { content: 'A gull.' });
  const change = createReplacer({ find: 'Ann', replaceWith: '', within: ['text', 'title', 'keys'] });
  expect(updatesOf(entries, change)).toEqual([{ entry: entries[0], changes: { key: [' bell '] } }]);
});
