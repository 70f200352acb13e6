import { useCallback, useState } from 'preact/hooks';
import { errorMessage } from '../../../shared/errors/error-message';
import { useAbortableEffect } from './use-abortable-effect';

export interface Loaded<Value> {
  /** The last value that arrived. It stays while a newer one loads, so give the component a `key` to clear it. */
  readonly value: Value | undefined;
  readonly error: string | undefined;
  reload(): void;
}

/**
 * Runs local async work now, and again when one of `inputs` changes. The result of an outdated run is dropped.
 * For an answer of the core, use `useQuery`.
 */
export function useLoaded<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  inputs: readonly unknown[],
): Loaded<Value> {
  const [state, setState] = useState<{ value?: Value; error?: string }>({});
  const [attempt, setAttempt] = useState(0);

  useAbortableEffect(
    (signal) => {
      load(signal).then(
        (value) => signal.aborted || setState({ value }),
        (thrown) => signal.aborted || setState(({ value }) => ({ value, error: errorMessage(thrown) })),
      );
    },
    [attempt, ...inputs],
  );

  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  return { value: state.value, error: state.error, reload };
}
