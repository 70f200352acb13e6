import { expect, test } from 'vitest';
import { fold } from '../../../shared/engine/keys/key-index';
import { normalizeSpelling } from '../../../shared/engine/keys/words';
import { excerptOf } from '../../../shared/record/excerpt';
import { plainWords } from '../../../shared/story/entities/words';

/** Accents above and below in turn, which normalising must sort. */
const PILED = `a${'\u0301\u0323'.repeat(60_000)} ferry`;

test.each([
  ['indexed', fold],
  ['spelt for matching', normalizeSpelling],
  ['compared with a name', plainWords],
  ['quoted in a record', (mes) => excerptOf({ name: 'Mara', mes }, { at: 0, words: 'ferry' }).words],
])('a text with an endless pile of accents is %s at once', (_, read) => {
  const start = performance.now();
  expect(read(PILED).slice(-5).toLowerCase()).toBe('ferry');
  expect(performance.now() - start).toBeLessThan(1000);
});
