import { expect, test, vi } from 'vitest';
import { fragmentByTitle } from '../../../../client-extension/features/fragments/commands/by-title';
import { answerParts } from '../../../../client-extension/features/fragments/lorekeeper/answer-parts';
import { passagesWithin } from '../../../../shared/fragments/search/story-budget';

vi.stubGlobal('SillyTavern', {
  getContext: () => ({ t: (strings, ...values) => String.raw({ raw: strings }, ...values) }),
});

const titled = (...titles) => titles.map((title, id) => ({ id, title, percent: 0 }));

test('a title is matched whole before in part, whatever its case, accents and quotes', () => {
  const fragments = titled('Map of Vael', 'Map', 'Café Ledger');
  expect(['map', '"Map of  Vael"', 'cafe'].map((given) => fragmentByTitle(fragments, given).id)).toEqual([1, 0, 2]);
});

test('a part that several titles have spends no turn, and names them', () => {
  expect(() => fragmentByTitle(titled('Red Map', 'Blue Map'), 'map')).toThrow('Red Map, Blue Map');
  expect(() => fragmentByTitle(titled('Red Map'), 'ledger')).toThrow('No fragment is called "ledger"');
});

test('of fragments with one title, the first unfinished one is chosen', () => {
  const [done, sealed] = titled('Letter', 'Letter');
  expect(fragmentByTitle([{ ...done, percent: 100 }, sealed], 'Letter')).toBe(sealed);
});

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

test('a passage that overflows the budget is skipped, and a shorter one still enters', () => {
  const found = (title, length) => ({ title, text: 'x'.repeat(length), certainty: 'confirmed', percent: 100 });
  const passages = passagesWithin([found('A', 200), found('B', 400), found('C', 40)], 100);
  expect(passages.map(({ title }) => title)).toEqual(['A', 'C']);
});
