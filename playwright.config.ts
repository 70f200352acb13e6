import { defineConfig } from '@playwright/test';
import { launchOptions } from './test/support/browser/chromium';
import { keepTemporaryFilesInMemory } from './test/support/temporary-files';

keepTemporaryFilesInMemory();

/** Each of these runs for minutes on a host of its own, so they start first and the short files fill in around them. */
const LONG = ['parity/**/*.spec.ts', 'e2e/soak.spec.ts', 'e2e/setup/*.spec.ts'];

export default defineConfig({
  testDir: 'test',
  globalSetup: './test/support/build-once.ts',
  projects: [
    { name: 'long', testMatch: LONG },
    { name: 'short', testMatch: 'e2e/**/*.spec.ts', testIgnore: LONG },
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
