import { expect, test } from 'vitest';
import { compareVersions } from '../../../client-extension/backend/versions';

test.each([
  ['0.9.0', '0.10.0', 'plugin'],
  ['1.0.0', '0.10.0', 'extension'],
  ['0.1.0', '0.1.0', undefined],
])('with plugin %s and extension %s, the half to update is %s', (plugin, extension, behind) => {
  expect(compareVersions(plugin, extension).behind).toBe(behind);
});
