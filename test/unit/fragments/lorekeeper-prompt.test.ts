import { expect, test } from 'vitest';
import { citationLabel } from '../../../shared/fragments/fragment';
import { lorekeeperPrompt, markCited } from '../../../shared/fragments/lorekeeper';

const aSource = (fields = {}) => ({
  number: 1,
  title: 'Clarity and Chaos',
  text: 'The tide obeys the bell.',
  certainty: 'partial',
  percent: 45,
  ...fields,
});

test('a citation gives the title, the certainty and the percent', () => {
  expect(citationLabel(aSource())).toBe('Clarity and Chaos (partial, 45%)');
});

test('the prompt opens with one uncertainty note for each source that is not confirmed', () => {
  const sources = [aSource(), aSource({ number: 2 }), aSource({ number: 3, title: 'Ledger', certainty: 'confirmed' })];
  const { system, user } = lorekeeperPrompt('What moves the tide?', sources, []);
  expect(system.match(/Your knowledge of .*/g)).toEqual([
    'Your knowledge of Clarity and Chaos is partial -- respond with appropriate uncertainty.',
  ]);
  expect(user).toContain('[2] Clarity and Chaos (partial, 45%)\n> The tide obeys the bell.');
});

test('no macro survives in a title, a passage, a question or an earlier answer', () => {
  const macro = '{{setvar::a::1}} <USER>';
  const prompt = lorekeeperPrompt(
    macro,
    [aSource({ title: macro, text: macro })],
    [{ question: macro, answer: macro }],
  );
  expect(prompt.system + prompt.user).not.toMatch(/\{\{|<USER>/);
  expect(prompt.user.match(/setvar/g)).toHaveLength(5);
});

test.each([
  ['The bell [2].', [2]],
  ['Both [1, 3] agree.', [1, 3]],
  ['As [9] says.', [1, 2, 3]],
  [null, [1, 2, 3]],
])('the answer %j cites %j', (answer, numbers) => {
  const marked = markCited(
    [1, 2, 3].map((number) => aSource({ number })),
    answer,
  );
  expect(marked.filter(({ cited }) => cited).map(({ number }) => number)).toEqual(numbers);
});
