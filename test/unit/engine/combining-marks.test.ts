import { expect, onTestFinished, test, vi } from 'vitest';
import { fold } from '../../../shared/engine/keys/key-index';
import { normalizeSpelling } from '../../../shared/engine/keys/words';
import { excerptOf } from '../../../shared/record/excerpt';
import { plainWords } from '../../../shared/story/entities/words';

/** Alternating marks above and below the letter. `String.normalize` sorts such a run in quadratic time. */
const MANY_MARKS = `a${'\u0301\u0323'.repeat(60_000)} ferry`;

test.each([
  ['indexed', fold],
  ['normalized for matching', normalizeSpelling],
  ['compared with a name', plainWords],
  ['quoted in a record', (mes) => excerptOf({ name: 'Mara', mes }, { at: 0, words: 'ferry' }).words],
])('a text with a very long run of combining marks is normalized in short pieces when it is %s', (_, read) => {
  const normalize = vi.spyOn(String.prototype, 'normalize');
  onTestFinished(() => normalize.mockRestore());

  expect(read(MANY_MARKS).slice(-5).toLowerCase()).toBe('ferry');

  expect(normalize).toHaveBeenCalled();
  expect(normalize.mock.contexts.some((text) => /\p{M}{100}/u.test(text))).toBe(false);
});
