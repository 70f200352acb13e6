import { range } from 'lodash-es';
import { expect, test } from 'vitest';
import { expandBook } from '../../../shared/contract/compact-book';
import { routes } from '../../../shared/contract/routes';
import { startPlugin } from '../../support/plugin';

test.each(['roleforge', 'sillytavern'])('a compact book under %s rules expands to the whole one', async (rules) => {
  const { call } = await startPlugin();
  const entries = [
    { content: '' },
    { content: 'a "quote"\n\0\ud800}', key: ['港'], groupWeight: 50, foreign: { uid: 9 } },
  ];
  const book = await call(routes.createBook, { body: { name: '"}', rules, entries } });
  const compact = await call(routes.getCompactBook, { params: { uuid: book.uuid } });
  expect(compact.entries[0]).not.toHaveProperty('sticky');
  expect(expandBook(compact)).toEqual(book);
});

test.each([
  ['gzip, br', 'br'],
  ['gzip', 'gzip'],
  ['identity', null],
])('a caller that accepts %s gets a large answer encoded as %s', async (accepted, encoding) => {
  const { call, send } = await startPlugin();
  const entries = range(1000).map((crate) => ({ content: `Crate ${crate}` }));
  const book = await call(routes.createBook, { body: { name: 'Cargo', entries } });
  const response = await send('GET', `/lorebooks/${book.uuid}`, undefined, {
    headers: { 'accept-encoding': accepted },
  });
  expect(response.headers.get('content-encoding')).toBe(encoding);
  expect(await response.json()).toEqual(book);
});
