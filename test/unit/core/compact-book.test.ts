import { range } from 'lodash-es';
import { expect, test } from 'vitest';
import { expandBook } from '../../../shared/contract/compact-book';
import { routes } from '../../../shared/contract/routes';
import { startCore } from '../../support/core/start-core';

test.each(['roleforge', 'sillytavern'])('a compact book under %s rules expands to the whole one', async (rules) => {
  const { call } = await startCore();
  const entries = [
    { content: '' },
    { content: 'a "quote"\n\0\ud800\ufdd00041}', key: ['港'], groupWeight: 50, foreign: { uid: 9 } },
  ];
  const book = await call(routes.createBook, { body: { name: '"}', rules, entries } });
  const compact = await call(routes.getCompactBook, { params: { uuid: book.uuid } });
  expect(compact.entries[0]).not.toHaveProperty('sticky');
  expect(expandBook(compact)).toEqual(book);
});

test('a compact book keeps the order of its entries, whichever was stored first', async () => {
  const { call } = await startCore();
  const entries = range(2500).map((crate) => ({ content: `Crate ${crate}` }));
  const { uuid, entries: made } = await call(routes.createBook, { body: { name: 'Cargo', entries } });
  const operations = [{ op: 'delete', book: uuid, uids: [made[0].uid, made[1200].uid] }];
  const { stepId } = await call(routes.batch, { body: { operations } });
  await call(routes.undoStep, { params: { id: stepId }, body: {} });

  const compact = await call(routes.getCompactBook, { params: { uuid } });

  expect(compact.entries.map(({ content }) => content)).toEqual(entries.map(({ content }) => content));
});

test('a compact book can be empty', async () => {
  const { call } = await startCore();
  const book = await call(routes.createBook, { body: { name: 'Blank' } });
  expect(await call(routes.getCompactBook, { params: { uuid: book.uuid } })).toEqual(book);
});
