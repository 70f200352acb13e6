import { batch, signal } from '@preact/signals';
import { NO_ANSWER } from '../../../shared/contract/no-answer';
import { type Health, routes } from '../../../shared/contract/routes';
import { Refusal } from '../../../shared/errors/refusal';
import { type Attempt, withBackgroundRetries } from '../retry';
import type { BackendStatus } from '../transport';
import { compareVersions, type Versions } from '../versions';
import { request } from './request';

const HEALTH_TIMEOUT_MS = 20_000;

/** Tracks whether the plugin answers. It asks at once, on each `checkStatus`, and repeatedly while nothing answers. */
export function watchPluginStatus(lifetime: AbortSignal) {
  const status = signal<BackendStatus>('checking');
  const versions = signal<Versions | undefined>(undefined);
  let inFlight: Promise<Attempt> | undefined;

  async function probe(): Promise<Attempt> {
    const health = await fetchHealth();
    inFlight = undefined;
    if (lifetime.aborted) return 'done';
    batch(() => {
      if (typeof health === 'object') versions.value = compareVersions(health.version);
      else if (health === 'missing') versions.value = undefined;
      status.value = typeof health === 'object' ? 'ready' : health;
    });
    return health === 'unreachable' ? 'retry' : 'done';
  }

  const { run: checkStatus, cancelRetries } = withBackgroundRetries(() => {
    inFlight ??= probe();
    return inFlight;
  });
  lifetime.addEventListener('abort', cancelRetries);
  void checkStatus();
  return { status, versions, checkStatus };
}

async function fetchHealth(): Promise<Health | 'missing' | 'unreachable'> {
  try {
    return (await request(routes.health, {}, { signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) })) as Health;
  } catch (error) {
    return error instanceof Refusal && error.code === NO_ANSWER.noRoute ? 'missing' : 'unreachable';
  }
}
