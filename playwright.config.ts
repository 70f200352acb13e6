import { defineConfig } from '@playwright/test';
import { launchOptions } from './test/support/browser/chromium';

export default defineConfig({
  testDir: 'test',
  testMatch: ['e2e/**/*.spec.ts', 'parity/**/*.spec.ts'],
  // Each has a SillyTavern of its own.
  workers: 2,
  // The product's own deadlines are real ones, which a starved machine can miss. The report names such a test as flaky.
  retries: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: { launchOptions: launchOptions(), screenshot: 'only-on-failure' },
});
