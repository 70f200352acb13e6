import { expect, test } from 'vitest';
import { aBook, fired } from '../../support/engine';
import { applyChanges, findingsOf } from './run-checkup';

const everyday = async (book, options = {}) =>
  (await findingsOf(book, options)).filter(({ code }) => code === 'everyday-key');

test('names and topics that are everyday words are flagged, and other keys are not', async () => {
  const keys = ['Hope', 'Raven', 'power', 'Guard', 'Eldoria', 'Dragon', 'boat', 'New Hope', '/hope/', 'the'];
  const findings = await everyday(aBook(keys.map((key) => ({ key: [key] }))));
  expect(findings.map(({ uid, severity }) => `${keys[uid]} ${severity}`)).toEqual([
    'Hope warning',
    'Raven warning',
    'power note',
    'Guard note',
  ]);
});

test('the fix keeps the name out of an ordinary sentence, and ends the finding', async () => {
  const book = aBook([{ key: ['Hope'] }]);
  applyChanges(book, (await everyday(book))[0].fix.changes);
  expect([await fired(book, 'I hope so'), await fired(book, 'pray to Hope')]).toEqual([[], [0]]);
  expect(await everyday(book)).toEqual([]);
});

test('forgiving matching or a filter settles a name, and only a filter settles a topic', async () => {
  const book = aBook([
    { key: ['Hope'] },
    { key: ['power'] },
    { key: ['light'], selective: true, optional_filter: ['spell'] },
  ]);
  expect((await everyday(book, { forgiving: true })).map(({ uid }) => uid)).toEqual([1]);
});
