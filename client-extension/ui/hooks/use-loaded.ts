import { useCallback, useEffect, useState } from 'preact/hooks';
import { errorMessage } from '../../../shared/errors/error-message';

export interface Loaded<Value> {
  /** The last value that arrived. It stays while a newer one loads, so give the component a `key` if that is wrong. */
  readonly value: Value | undefined;
  readonly error: string | undefined;
  reload(): void;
}

/** Loads a value now, and again when one of `inputs` changes. An answer that has been overtaken is dropped. */
export function useLoaded<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  inputs: readonly unknown[],
): Loaded<Value> {
  const [state, setState] = useState<{ value?: Value; error?: string }>({});
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    load(signal).then(
      (value) => signal.aborted || setState({ value }),
      (thrown) => signal.aborted || setState(({ value }) => ({ value, error: errorMessage(thrown) })),
    );
    return () => controller.abort();
  }, [attempt, ...inputs]);

  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  return { value: state.value, error: state.error, reload };
}
