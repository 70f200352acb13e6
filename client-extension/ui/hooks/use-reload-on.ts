import { useEffect } from 'preact/hooks';
import type { EventName } from '../../../shared/contract/events';
import type { Backend } from '../../backend/backend';

/** Calls `reload` at each of these events, after a restore, and whenever events may have been missed. */
export function useReloadOn(backend: Backend, events: readonly EventName[], reload: () => void): void {
  useEffect(() => {
    const controller = new AbortController();
    for (const event of [...events, 'library.restored' as const]) backend.on(event, reload, controller.signal);
    backend.onCatchUp(reload, controller.signal);
    return () => controller.abort();
  }, [backend, reload, events.join()]);
}
