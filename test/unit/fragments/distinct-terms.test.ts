import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distinctTerms, termsOf } from '../../../shared/fragments/search/terms';

const PIECES = [
  "Oswin's",
  'gave',
  'Ferries',
  '’',
  "'",
  ' ',
  '\n',
  '—',
  '…',
  '_',
  '42',
  'é',
  'ß',
  '\u0301',
  '港',
  'a'.repeat(70),
];

test('the index gets exactly the terms that a search looks for', () => {
  const texts = fc
    .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ maxLength: 3 })))
    .map((some) => some.join(''));
  const agree = (text) => expect(distinctTerms(text)).toEqual([...new Set(termsOf(text).map(({ term }) => term))]);
  fc.assert(
    fc.property(texts, (text) => void agree(text)),
    { seed: 1, numRuns: 2000 },
  );
});
