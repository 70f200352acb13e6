import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { isCancellation } from '../../../shared/errors/cancellation';
import { errorMessage } from '../../../shared/errors/error-message';
import { notify } from '../../host/page/toasts';

export interface Task {
  readonly busy: boolean;
  /** Why the last run failed. */
  readonly error: string | undefined;
  /** Never rejects: a failure goes to `error`. The signal aborts on `cancel` and when the component unmounts. */
  run<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result | undefined>;
  cancel(): void;
}

/** Busy and error state for an action that the user starts. To fetch what a view shows, use `useQuery`. */
export function useTask(): Task {
  const [running, setRunning] = useState(0);
  const [error, setError] = useState<string>();
  const controller = useRef(new AbortController());

  const cancel = useCallback(() => {
    controller.current.abort();
    controller.current = new AbortController();
  }, []);
  useEffect(() => cancel, [cancel]);

  const run = useCallback(async <Result>(work: (signal: AbortSignal) => Promise<Result>) => {
    const { signal } = controller.current;
    setRunning((count) => count + 1);
    setError(undefined);
    try {
      return await work(signal);
    } catch (thrown) {
      if (isCancellation(thrown)) notify('info', errorMessage(thrown));
      else if (!signal.aborted) setError(errorMessage(thrown));
      return undefined;
    } finally {
      setRunning((count) => count - 1);
    }
  }, []);

  return { busy: running > 0, error, run, cancel };
}
