import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { PROJECT } from '../../support/project';

const NODE_GLOBALS = ['Buffer', 'process', 'global', 'setImmediate', '__dirname'];

test('the core bundles for a browser, and its own code uses no global of Node', async () => {
  // For this platform, esbuild fails on an import of a Node module, also from a dependency.
  const { metafile } = await build({
    absWorkingDir: PROJECT,
    entryPoints: ['shared/core/core.ts'],
    bundle: true,
    platform: 'browser',
    format: 'esm',
    write: false,
    metafile: true,
  });
  const sources = Object.keys(metafile.inputs).filter((file) => !file.includes('node_modules/'));
  expect(sources.filter((file) => !file.startsWith('shared/'))).toEqual(['package.json']);

  // Dependencies are left out here, because they test for these globals before they use them.
  const { outputFiles } = await build({
    absWorkingDir: PROJECT,
    entryPoints: ['shared/core/core.ts'],
    bundle: true,
    packages: 'external',
    format: 'esm',
    write: false,
    define: Object.fromEntries(NODE_GLOBALS.map((name) => [name, `NODE_GLOBAL_${name}`])),
  });
  expect(outputFiles[0].text.match(/NODE_GLOBAL_\w+/g)).toBeNull();
});
