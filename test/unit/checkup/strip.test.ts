import { expect, test } from 'vitest';
import { columnMeans } from '../../../client-extension/features/checkup/replay/strip';

test('a short chat has a column for each reply', () => {
  expect(columnMeans([[1, 4]], 3)).toEqual([0, 4, 0]);
});

test.each([101, 257, 2500])('an entry that always fires fills every column of %i replies evenly', (replies) => {
  const always = Array.from({ length: replies }, (_, reply) => [reply, 1] as const);
  expect(columnMeans(always, replies)).toEqual(Array(100).fill(1));
});
