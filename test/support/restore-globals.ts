import { afterAll, vi } from 'vitest';

// Unit test files that share a process must not pass their fakes on to the next file.
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
});
