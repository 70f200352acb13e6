import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { defineConfig } from 'vitest/config';
import { keepTemporaryFilesInMemory } from './test/support/temporary-files.ts';

keepTemporaryFilesInMemory();

const UNIT_TESTS = path.join(import.meta.dirname, 'test', 'unit');

/** Whether a test file mocks a module or loads the page's code, itself or through other files under test/. */
function needsIsolation(file: string): boolean {
  const source = fs.readFileSync(file, 'utf8');
  if (/\/client-extension\/|vi\.mock\(|@vitest-environment/.test(source)) return true;
  return [...source.matchAll(/from '(\.[^']+)'/g)]
    .flatMap(([, name]) => ['ts', 'tsx'].map((extension) => path.join(path.dirname(file), `${name}.${extension}`)))
    .some((imported) => imported.startsWith(UNIT_TESTS) && fs.existsSync(imported) && needsIsolation(imported));
}

const PAGE_HOME_TESTS = 'test/unit/page-home/';

const files = fs
  .readdirSync(UNIT_TESTS, { recursive: true, encoding: 'utf8' })
  .filter((name) => /\.test\.tsx?$/.test(name))
  .map((name) => `test/unit/${name.replaceAll(path.sep, '/')}`);
const isolated = files.filter(
  (file) => !file.startsWith(PAGE_HOME_TESTS) && needsIsolation(path.join(import.meta.dirname, file)),
);

// Every process would otherwise load lodash-es as 640 files. Vite's own optimizer gives the tests a second Preact.
const LODASH = path.join(import.meta.dirname, '.cache', 'lodash-es.mjs');
buildSync({
  entryPoints: ['lodash-es'],
  absWorkingDir: import.meta.dirname,
  bundle: true,
  format: 'esm',
  outfile: LODASH,
});

// A test of the page opts into jsdom with `// @vitest-environment jsdom` on its first line.
export default defineConfig({
  resolve: { alias: [{ find: /^lodash-es$/, replacement: LODASH }] },
  test: {
    // These limits only end a test that hangs, so a busy machine must not reach them.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000, interval: 10 } },
    server: { deps: { external: [/lodash-es/] } },
    allowOnly: false,
    projects: [
      // The page's modules keep state and timers, so each of these files gets a new process.
      {
        extends: true,
        test: {
          name: 'isolated',
          include: isolated,
          // These processes end too soon to gain from optimizing SQLite's WebAssembly.
          execArgv: ['--liftoff-only'],
        },
      },
      // Starting a process and importing into it takes longer than most of these files take to run.
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['test/unit/**/*.test.{ts,tsx}'],
          exclude: [...isolated, `${PAGE_HOME_TESTS}**`],
          isolate: false,
          setupFiles: 'test/support/restore-globals.ts',
        },
      },
      // The core's tests a second time, in the page's home, and the home's own. They share one compiled SQLite.
      {
        extends: true,
        test: {
          name: 'page-home',
          include: ['test/unit/core/**/*.test.ts', `${PAGE_HOME_TESTS}*.test.ts`],
          exclude: ['test/unit/core/portable.test.ts'],
          provide: { coreHome: 'page' },
          isolate: false,
          setupFiles: 'test/support/restore-globals.ts',
        },
      },
    ],
  },
});
