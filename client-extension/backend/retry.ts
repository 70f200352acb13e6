import type { ReadonlySignal } from '@preact/signals';
import { Refusal } from '../../shared/errors/refusal';
import { NO_ANSWER } from './plugin/request';

/** How long to wait after this many failures in a row. */
export function retryDelay(failures: number): number {
  return Math.min(500 * 2 ** failures, 10_000);
}

/**
 * Runs a job again after one of its requests was lost while the plugin stayed up, which no event makes up for.
 * Where the plugin is away, its return is the time to try again.
 */
export function retryWhileReady(backend: { status: ReadonlySignal<string> }, job: () => unknown, until?: AbortSignal) {
  let failures = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const retry = () => !until?.aborted && backend.status.peek() === 'ready' && job();
  return {
    succeeded(): void {
      failures = 0;
      clearTimeout(timer);
    },
    failed(error: unknown): void {
      clearTimeout(timer);
      const wasLost = error instanceof Refusal && error.code === NO_ANSWER.unreachable;
      if (wasLost) timer = setTimeout(retry, retryDelay(failures++));
    },
  };
}
