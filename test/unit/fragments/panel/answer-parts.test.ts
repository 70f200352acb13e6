import { expect, test } from 'vitest';
import { answerParts } from '../../../../client-extension/features/fragments/lorekeeper/answer-parts';

test('only a number that was retrieved becomes a citation, and markup stays text', () => {
  const source = { number: 1 };
  expect(answerParts('**Yes** <b>[1, 7]</b> 2 * 3 * 4', [source])).toEqual([
    { text: 'Yes', emphasis: 'strong' },
    { text: ' <b>' },
    source,
    { text: '[7]' },
    { text: '</b> 2 * 3 * 4' },
  ]);
});
