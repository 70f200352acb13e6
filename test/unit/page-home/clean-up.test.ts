import { expect, test, vi } from 'vitest';
import { isProtectingFiles, protectFromCleanUp } from '../../../client-extension/host/files-clean-up';

test('the settings are saved only when a file that they do not name has been written, and never by an idle page', () => {
  const others = { 'Marlow.png': [{ url: '/user/files/map.txt' }] };
  const context = { extensionSettings: { character_attachments: others }, saveSettingsDebounced: vi.fn() };
  vi.stubGlobal('SillyTavern', { getContext: () => context });
  const saves = () => context.saveSettingsDebounced.mock.calls.length;
  expect(isProtectingFiles()).toBe(false);

  protectFromCleanUp(['a'], ['b'], { save: true });
  protectFromCleanUp(['a', 'b'], ['c'], { save: true });
  expect([isProtectingFiles(), saves()]).toEqual([true, 1]);

  protectFromCleanUp(['d'], [], { save: false });
  expect(context.extensionSettings.character_attachments).toEqual({ ...others, roleforge: [{ url: '/user/files/d' }] });
  expect(saves()).toBe(1);
  protectFromCleanUp(['d'], [], { save: true });
  expect(saves()).toBe(2);
});
