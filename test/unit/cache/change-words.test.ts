import '../../support/translation';
import { expect, test } from 'vitest';
import { changeWords } from '../../../client-extension/features/cache/change-words';

const FERRY = { kind: 'entry', name: 'Ferry', how: 'came', position: 'Before Char Defs', movable: true };

test('the switch is offered as the cure only for what it would change', () => {
  const cures = (change, wasOn = false) => changeWords(change, wasOn).switchCures ?? false;
  expect([cures(FERRY), cures({ kind: 'history' })]).toEqual([true, true]);
  expect(cures(FERRY, true)).toBe(false);
  expect(cures({ ...FERRY, position: 'Outlet', movable: false })).toBe(false);
  expect(cures({ kind: 'setting', name: 'Main Prompt', how: 'macro', macro: 'time' })).toBe(false);
});

test('a macro and a depth are named', () => {
  expect(changeWords({ kind: 'setting', name: 'Main Prompt', how: 'macro', macro: 'time' }, true).cause).toBe(
    '“Main Prompt” holds a {{time}} macro, which gave another text.',
  );
  expect(changeWords({ kind: 'note', name: '', how: 'shifted', position: '@D:4 system' }, true).cause).toBe(
    "The Author's Note stands at depth 4, so it moves with each new message.",
  );
});
