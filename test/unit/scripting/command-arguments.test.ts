import '../../support/translation';
import { expect, test } from 'vitest';
import { booleanArgument, switchArgument } from '../../../client-extension/host/page/command-arguments';

test('every command takes the same words for on and off, in any letter case', () => {
  expect(['on', 'True', 'yes', '1', ''].map(switchArgument)).toEqual([true, true, true, true, undefined]);
  expect(['OFF', 'false', 'no', '0'].map((text) => booleanArgument('recap', text))).toEqual([
    false,
    false,
    false,
    false,
  ]);
});

test('a misspelt value is refused, and not taken for the default', () => {
  expect(() => booleanArgument('recap', 'flase')).toThrow('recap takes true or false, not “flase”.');
  expect(() => switchArgument('of')).toThrow('Give on or off, not “of”.');
});
