import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refersBack } from '../../../shared/fragments/search/back-reference';
import { stem } from '../../../shared/fragments/search/stem';
import { passagesWithin } from '../../../shared/fragments/search/story-budget';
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

test.each([
  'give gives giving gave given',
  'hope hopes hoped hoping',
  'hop hops hopped hopping',
  'city cities',
  'carry carries carried carrying',
  'witch witches',
  'princess princesses',
  'box boxes',
  'wolf wolves',
  'travel travelled traveled travelling',
  'poison poisons poisoned poisonous',
  'agree agrees agreed',
  'destroy destroys destroyed',
  'cry cries cried crying',
])('the forms "%s" share a stem', (forms) => {
  expect(new Set(forms.split(' ').map(stem)).size).toBe(1);
});

test.each(['hope hop', 'king kin', 'ring red', 'prince princess', 'seed see'])(
  '"%s" keep their stems apart',
  (pair) => {
    expect(new Set(pair.split(' ').map(stem)).size).toBe(2);
  },
);

test.each([
  ['Where did she go?', true],
  ['Why?', true],
  ['With what?', true],
  ['Why did the king send his sons away?', false],
  ['Tell me more.', true],
  ['And the bell?', true],
  ['Who rang the bell?', false],
  ['What did Mara do with her boat?', false],
  ['what is the bell and where is it', false],
  ['Is there a bell that rings at night?', false],
])('whether %j is a follow-up: %s', (question, expected) => {
  expect(refersBack(question)).toBe(expected);
});

test('a passage that overflows the budget is skipped, and a shorter one still enters', () => {
  const found = (title, length) => ({ title, text: 'x'.repeat(length), certainty: 'confirmed', percent: 100 });
  const passages = passagesWithin([found('A', 200), found('B', 400), found('C', 40)], 100);
  expect(passages.map(({ title }) => title)).toEqual(['A', 'C']);
});
