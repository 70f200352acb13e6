import { defineConfig } from 'vitest/config';

/** Each test file loads its imports anew, and these are hundreds of small modules. */
const bundled = { enabled: true, include: ['lodash-es', 'zod'] };

// A test of the page opts into jsdom with `// @vitest-environment jsdom` on its first line.
export default defineConfig({
  test: {
    include: ['test/unit/**/*.test.{ts,tsx}'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: '100%',
    deps: { optimizer: { ssr: bundled, client: bundled } },
  },
});
