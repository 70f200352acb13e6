import { batch, signal } from '@preact/signals';
import { type Health, routes } from '../../../shared/contract/routes';
import { Refusal } from '../../../shared/errors/refusal';
import { retryDelay } from '../retry';
import { compareVersions, type Versions } from '../versions';
import { NO_ANSWER, request } from './request';

/** `missing`: SillyTavern answers and has no such plugin. `unreachable`: nothing answers, and it is being retried. */
export type PluginStatus = 'checking' | 'missing' | 'ready' | 'unreachable';

const HEALTH_TIMEOUT_MS = 20_000;

/** Whether the plugin is there. */
export function watchPluginStatus(lifetime: AbortSignal) {
  const status = signal<PluginStatus>('checking');
  const versions = signal<Versions | undefined>(undefined);
  let checking: Promise<void> | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  async function probe(): Promise<void> {
    const found = await askHealth();
    checking = undefined;
    if (lifetime.aborted) return;
    failures = found === 'unreachable' ? failures + 1 : 0;
    if (failures > 0) retry = setTimeout(check, retryDelay(failures));
    batch(() => {
      if (typeof found === 'object') versions.value = compareVersions(found.version);
      else if (found === 'missing') versions.value = undefined;
      status.value = typeof found === 'object' ? 'ready' : found;
    });
  }

  function check(): Promise<void> {
    clearTimeout(retry);
    checking ??= probe();
    return checking;
  }

  lifetime.addEventListener('abort', () => clearTimeout(retry));
  void check();
  return { status, versions, check };
}

async function askHealth(): Promise<Health | 'missing' | 'unreachable'> {
  try {
    return (await request(routes.health, {}, { signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) })) as Health;
  } catch (error) {
    return error instanceof Refusal && error.code === NO_ANSWER.noRoute ? 'missing' : 'unreachable';
  }
}
