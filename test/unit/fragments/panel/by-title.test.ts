import { expect, test, vi } from 'vitest';
import { fragmentByTitle, scriptSafeTitle } from '../../../../client-extension/features/fragments/commands/by-title';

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

test.each([
  ['かき', 'かぎ'],
  ['Resume', 'Résumé'],
])('a turn on a title goes to that title: %s is not %s', (first, second) => {
  expect(fragmentByTitle(titled(first, second), second).title).toBe(second);
});

test.each(['Map | /setvar key=x 1', '{{char}} log', 'quiet=true', '"Lost" at {: sea :}', '<USER> \\ notes'])(
  'the completion for %s holds no script syntax, and finds its fragment',
  (title) => {
    expect(scriptSafeTitle(title)).not.toMatch(/[|{}="<\\]/);
    expect(fragmentByTitle(titled(`More of ${title}`, title), scriptSafeTitle(title)).title).toBe(title);
  },
);
