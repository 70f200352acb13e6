import { expect, test } from 'vitest';
import { diffBooks } from '../../../shared/formats/diff-books';
import { aBook } from './book-files';

const ferry = { title_memo: 'Ferry', content: 'It sails at dusk.' };
const toll = { title_memo: 'Toll', content: 'Two coins.' };
const gull = { title_memo: 'Gull', content: 'It steals bread.' };
const nothingDiffers = { added: [], changed: [], removed: [] };

test('a book does not differ from itself, even with duplicate and blank entries in it', () => {
  const entries = [ferry, ferry, {}, {}];
  expect(diffBooks(aBook(entries), aBook(entries))).toMatchObject(nothingDiffers);
});

test('a changed entry names the fields that changed', () => {
  const { changed } = diffBooks(
    aBook([ferry, toll]),
    aBook([ferry, { ...toll, content: 'Three coins.', key: ['toll'] }]),
  );
  expect(changed).toMatchObject([{ current: toll, incoming: { content: 'Three coins.' }, fields: ['key', 'content'] }]);
});

test('an entry put in front of a list numbered by position is the only change', () => {
  expect(diffBooks(aBook([ferry, toll]), aBook([gull, ferry, toll]))).toMatchObject({
    ...nothingDiffers,
    added: [gull],
  });
});

test('an entry with a new uid is paired by its title or by its text', () => {
  const incoming = aBook([
    { ...ferry, uid: 7, content: 'It sank.' },
    { ...toll, uid: 8, title_memo: 'Fare' },
  ]);
  expect(diffBooks(aBook([ferry, toll, gull]), incoming)).toMatchObject({
    added: [],
    changed: [
      { current: ferry, fields: ['content'] },
      { current: toll, fields: ['title_memo'] },
    ],
    removed: [gull],
  });
});

test('an entry rewritten completely is paired by its uid', () => {
  expect(diffBooks(aBook([ferry]), aBook([gull]))).toMatchObject({
    ...nothingDiffers,
    changed: [{ current: ferry, incoming: gull }],
  });
});
