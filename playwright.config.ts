import { defineConfig } from '@playwright/test';
import { INSECURE_HOSTNAME, launchOptions } from './test/support/browser/chromium';
import { keepTemporaryFilesInMemory } from './test/support/temporary-files';

keepTemporaryFilesInMemory();

/** Each of these runs for minutes on a host of its own, so they start first and the short files fill in around them. */
const LONG = ['parity/**/*.spec.ts', 'e2e/soak.spec.ts', 'e2e/setup/*.spec.ts'];

/** These run with the extension alone, over plain HTTP. Those in `BOTH_HOMES` run with the plugin too. */
const PAGE_HOME = [
  'e2e/own-books.spec.ts',
  'e2e/page-home/*.spec.ts',
  'e2e/start/*.spec.ts',
  'e2e/import-export/dialogs.spec.ts',
];
const BOTH_HOMES = [
  'e2e/import-export/containers.spec.ts',
  'e2e/fragments/documents.spec.ts',
  'e2e/fragments/authoring.spec.ts',
  'e2e/worlds.spec.ts',
  'e2e/story/generated-entries.spec.ts',
];
const pageHome = { hostOptions: { plugin: false }, tabOptions: { hostname: INSECURE_HOSTNAME } };

export default defineConfig<object, typeof pageHome>({
  testDir: 'test',
  globalSetup: './test/support/build-once.ts',
  projects: [
    { name: 'long', testMatch: LONG },
    { name: 'short', testMatch: 'e2e/**/*.spec.ts', testIgnore: [...LONG, ...PAGE_HOME] },
    {
      name: 'page',
      testMatch: process.env.PAGE_HOME_SPECS?.split(',') ?? [...PAGE_HOME, ...BOTH_HOMES],
      use: pageHome,
    },
  ],
  // Each has a SillyTavern of its own.
  workers: 2,
  forbidOnly: true,
  // These limits only end a test that hangs, so a busy machine must not reach them.
  timeout: 300_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: { launchOptions: launchOptions(), screenshot: 'only-on-failure' },
});
