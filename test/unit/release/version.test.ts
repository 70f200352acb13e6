import fs from 'node:fs';
import { expect, test } from 'vitest';
import { compareVersions } from '../../../client-extension/backend/versions';
import manifest from '../../../manifest.json';
import project from '../../../package.json';
import lock from '../../../package-lock.json';
import { FIXTURES } from '../../support/release';

test('the manifest, the package and its lock file state one version', () => {
  expect([project.version, lock.version, lock.packages[''].version]).toEqual(Array(3).fill(manifest.version));
});

test('a plugin of any pinned release is reported as behind this extension', () => {
  const releases = fs.readdirSync(FIXTURES).flatMap((folder) => /^release-(.+)/.exec(folder)?.[1] ?? []);

  expect(releases).toContain('0.1.0');
  for (const release of releases) expect(compareVersions(release).behind, release).toBe('plugin');
});
