/**
 * A signal that aborts with the reason of the first of `signals` to abort. Safari has `AbortSignal.any` only from 17.4.
 * Each of `signals` keeps a listener until one of them aborts.
 */
export function anySignal(signals: readonly AbortSignal[]): AbortSignal {
  const combined = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) combined.abort(signal.reason);
    else signal.addEventListener('abort', () => combined.abort(signal.reason), { signal: combined.signal });
  }
  return combined.signal;
}
