import { defineConfig } from 'vitest/config';

// A test of the page opts into jsdom with `// @vitest-environment jsdom` on its first line.
export default defineConfig({
  test: { include: ['test/unit/**/*.test.{ts,tsx}'], testTimeout: 60_000, hookTimeout: 60_000, maxWorkers: '100%' },
});
